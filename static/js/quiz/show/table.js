// The table: it opens as it last stood, the scores run up, and the sides move to their new places.
import { el } from "../../dom.js";
import { andMore } from "../../projector/parts.js";
import { teamTitle } from "../../text.js";
import { numberText } from "../signs.js";
import { words } from "./words.js";

const MOST_ROWS = 40;
const MOST_IN_ONE_COLUMN = 10;
const COUNT_AFTER_MS = 500;
const COUNT_MS = 900;
const MOVE_AFTER_MS = COUNT_AFTER_MS + COUNT_MS;
const MOVE_MS = 1100;

/** @type {{ line: HTMLElement, score: HTMLElement, now: Api.QuizStanding, before: Api.QuizEarlier }[]} */
let unmoved = [];
let movedAtStep = -1;

/** @param {Api.QuizPublic} quiz */
export function tablePicture({ standings, earlier, sides }) {
  const best = Math.max(1, ...standings.map(({ score }) => score));
  const hadPlaces = earlier.some(({ score }) => score);
  unmoved = standings.slice(0, MOST_ROWS).map((now, index) => {
    const before = earlier[index] ?? now;
    const rise = hadPlaces ? before.place - now.place : 0;
    const score = el("span.score", numberText(now.score));
    const line = el(
      `li${now.place <= 3 && now.score ? `.medal-${now.place}` : ""}`,
      el("i.bar"),
      el("span.rank", now.place),
      el("span.who", words(teamTitle(now.team))),
      rise > 0 && el("span.rise", `▲${rise}`),
      score,
    );
    line.style.setProperty("--share", String(now.score / best));
    line.style.setProperty("--share-before", String(Math.min(1, before.score / best)));
    return { line, score, now, before };
  });
  const lines = unmoved.map(({ line }) => line);
  return [
    el(`ol.ranks.race${lines.length > MOST_IN_ONE_COLUMN ? ".flowing" : ""}`, lines),
    andMore(sides - lines.length),
  ];
}

/**
 * Call once the table is laid out. It moves once for each showing: a ruling or a latecomer only redraws it.
 * @param {number} step
 */
export function moveRows(step) {
  const rows = unmoved;
  unmoved = [];
  if (!rows.length || step === movedAtStep || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  movedAtStep = step;
  const slots = rows.map(({ line }) => ({ left: line.offsetLeft, top: line.offsetTop }));
  // Those who were level start in the order of their names, or the old table would give the new one away.
  const asItStood = [...rows].sort((a, b) => a.before.place - b.before.place || a.now.team.localeCompare(b.now.team));
  for (const [index, row] of rows.entries()) {
    const [from, to] = [slots[asItStood.indexOf(row)], slots[index]];
    row.line.style.setProperty("--from", `translate(${from.left - to.left}px, ${from.top - to.top}px)`);
    row.line.style.setProperty("--move-after", `${MOVE_AFTER_MS}ms`);
    row.line.style.setProperty("--move", `${MOVE_MS}ms`);
    row.line.style.zIndex = String(rows.length - index); // those who climb pass in front
    row.score.style.minWidth = `${row.score.offsetWidth}px`;
    row.line.classList.add("moving");
  }
  const began = performance.now() + COUNT_AFTER_MS;
  function count() {
    const done = Math.min(1, Math.max(0, (performance.now() - began) / COUNT_MS));
    for (const { score, before, now } of rows)
      score.textContent = numberText(Math.round(before.score + (now.score - before.score) * done));
    if (done < 1) requestAnimationFrame(count);
  }
  count();
}
