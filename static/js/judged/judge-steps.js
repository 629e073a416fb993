// The order in which a judge goes through the sheet.
import { isMarked } from "./judge-sheet.js";

/** @import { Cell } from "./judge-sheet.js" */
/** @typedef {Cell[]} Step What is on the screen together: one side at one station, or an act with all its criteria. */

/** @param {Step} step */
export const keyOf = ([{ station, side }]) => `${station}:${side}`;

/** @param {Step} step */
export const isDone = (step) => step.every(isMarked);

/**
 * @param {Cell[][]} stations
 * @param {Api.JudgedRules} rules
 * @returns {Step[]}
 */
export function stepsOf(stations, { preset }) {
  if (preset !== "jury") return stations.flat().map((cell) => [cell]);
  const bySide = stations.map((cells) => new Map(cells.map((cell) => [cell.side, cell])));
  return (stations[0] ?? []).map(({ side }) => bySide.flatMap((cells) => cells.get(side) ?? []));
}

/**
 * Teams on free routes come in any order, so the judge says who has come.
 * @param {Public<"judged">} shown
 */
export const comeInAnyOrder = ({ rules, timetable }) => rules.preset === "stations" && !timetable;

/**
 * The number of the station whose title has today's date, as the editor writes it in any of its languages, or 0.
 * @param {Api.JudgedStation[]} stations
 * @param {Date} now
 */
export function todayAmong(stations, now) {
  const months = ["en", "ru", "uk"].map((language) =>
    now
      .toLocaleDateString(language, { day: "numeric", month: "short" })
      .replace(/[\d\s]/g, "")
      .slice(0, 3),
  );
  const date = new RegExp(`\\b${now.getDate()}\\s(${months.join("|")})`, "i");
  return stations.findIndex(({ title }) => date.test(title)) + 1;
}

/**
 * Where the page opens. It goes by the marks and not by the clock, since real games run late.
 * @param {Step[]} steps
 * @param {Api.JudgedRules} rules
 */
export function firstOpen(steps, { preset }) {
  const afterLastDone = preset === "daily" ? 0 : steps.map(isDone).lastIndexOf(true) + 1;
  return steps[afterLastDone] && !isDone(steps[afterLastDone])
    ? steps[afterLastDone]
    : steps.find((step) => !isDone(step));
}
