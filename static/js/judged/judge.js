// A judge's page. After one load it needs no signal.
import { byId, draw, drawEach, el, icon, setText, show } from "../dom.js";
import { openGame, showNotice, wordNoSignal } from "../game-page.js";
import { isLostByReloading, keepPage } from "../kept-page.js";
import { noteAction } from "../taps.js";
import { clockText, t, teamTitle } from "../text.js";
import { Controls } from "./judge-controls.js";
import { isMarked, Sheet } from "./judge-sheet.js";
import { comeInAnyOrder, firstOpen, isDone, keyOf, stepsOf, todayAmong } from "./judge-steps.js";
import { markText } from "./marks.js";
import { phaseOf } from "./timetable.js";

/** @import { Cell } from "./judge-sheet.js" */
/** @import { Step } from "./judge-steps.js" */

/** @type {Game<"judged">} */
const game = openGame();
keepPage(game);
const sheet = new Sheet(game);
const stationChoice = byId("station-choice", HTMLSelectElement);

/** @type {Step[]} */
let steps = [];
/** @type {Controls[]} */
let controls = [];
/** @type {{station: number, key: string | null} | null} With no key, the judge has yet to say who has come. */
let place = null;
/** @type {number | undefined} */
let lastTurn;
/** @type {number | undefined} */
let lastDay;

const present = () => steps.find((step) => keyOf(step) === place?.key);
const atStation = () => steps.filter(([{ station }]) => station === place?.station);
const nextOf = (/** @type {Step} */ step) => steps[steps.indexOf(step) + 1];
const nameOf = (/** @type {Step} */ [{ team }]) => teamTitle(team);
const titleOf = (/** @type {number} */ station) => game.view.public.stations?.[station - 1]?.title ?? "";

/**
 * What is typed is given first, so that leaving never loses it.
 * @param {Step | undefined} step With none, the station's list.
 */
function goTo(step, station = step?.[0].station ?? place?.station ?? 0) {
  noteAction();
  if (controls.every((each) => each.commit())) {
    place = { station, key: step ? keyOf(step) : null };
    scrollTo(0, 0);
  }
  game.emit("change");
}

/**
 * @param {Public<"judged">} shown
 * @param {Step[]} among
 */
function placeAmong(shown, among) {
  const open = firstOpen(among, shown.rules);
  const [{ station }] = open ?? among[among.length - 1];
  return { station, key: open && !comeInAnyOrder(shown) ? keyOf(open) : null };
}

/** @param {Public<"judged">} shown */
function showPlace(shown) {
  const stations = [...new Set(steps.map(([{ station }]) => station))];
  const options = stations.map((number) => ({ number, title: titleOf(number) }));
  draw(stationChoice, options, () => options.map(({ number, title }) => el("option", { value: number }, title)));
  stationChoice.value = String(place?.station);
  show(stationChoice, stations.length > 1);
  show("station", stations.length === 1);
  setText("station", shown.rules.preset === "jury" ? game.view.title : options[0].title);

  const step = present();
  const next = step && !comeInAnyOrder(shown) ? nextOf(step) : undefined;
  const nextName = next && (next[0].station === place?.station ? nameOf(next) : titleOf(next[0].station));
  const noSide = atStation().every(isDone) ? t("All are marked") : t("Who has come?");
  setText("side", step ? nameOf(step) : noSide);
  setText("of-team", teamTitle(shown.sides.find(({ id }) => id === step?.[0].side)?.of_team ?? ""));
  setText("next", nextName ? t("Next: %(name)s", { name: nextName }) : t("Back to the list"));
  byId("next").classList.toggle("primary", Boolean(step && isDone(step)));
  byId("next").onclick = () => goTo(next);
}

/** @param {Public<"judged">} shown */
function showControls({ stations, rules }) {
  const step = present() ?? [];
  show("marking", step.length);
  draw("controls", [step.map(({ station, side }) => [station, side, stations[station - 1]]), rules.unit], () => {
    controls = step.map((cell) => new Controls(sheet, cell, stations[cell.station - 1], rules.unit, step.length > 1));
    return controls.map(({ node }) => node);
  });
  const isOpen = ["WAITING_ACTIVE", "ACTIVE"].includes(game.view.status);
  for (const [index, each] of controls.entries()) each.update(step[index], isOpen);
}

function showTasks() {
  const numbers = present()?.map(({ station }) => station) ?? [place?.station];
  const tasks = game.view.me?.sheet?.stations.filter(({ number, task }) => task && numbers.includes(number)) ?? [];
  const lines = tasks.map(({ number, task }) => (numbers.length > 1 ? `${titleOf(number)}: ${task}` : task));
  show("task", lines.length);
  drawEach("task-text", lines, (line) => el("p.written", line));
}

/** @param {Public<"judged">} shown */
function showList({ rules }) {
  const shownMark = (/** @type {Cell} */ { value, counts, waits }) => (waits ? value : (counts ?? value));
  const lines = atStation().map((step) => ({
    key: keyOf(step),
    name: nameOf(step),
    marks: step.some(isMarked) ? step.map((cell) => markText(shownMark(cell), rules.unit) || "—").join(" · ") : "",
    waits: step.some(({ waits }) => waits),
    isPresent: keyOf(step) === place?.key,
  }));
  drawEach("sides", lines, ({ key, name, marks, waits, isPresent }) =>
    el(
      "li",
      el(
        "button.button.quiet",
        { "aria-current": isPresent && "true", onclick: () => goTo(steps.find((step) => keyOf(step) === key)) },
        el("span.grow", name),
        waits && el("span.badge.warning", t("Waits")),
        marks ? el("span.marks", marks) : icon("next"),
      ),
    ),
  );
  setText("progress", t("%(done)s of %(all)s", { done: atStation().filter(isDone).length, all: lines.length }));
}

function showDelivery() {
  const { status, public: shown } = game.view;
  const count = game.outbox.waiting.length;
  const isEarly = status === "WAITING_ACTIVE" && game.socket.connected;
  const hasAny = steps.some((step) => step.some(({ value }) => value !== null));
  const waiting = count > 0 && t("Marks waiting on this phone: %(count)s", { count });
  showNotice("delivery", waiting || (hasAny && t("All your marks have arrived.")), waiting ? "warning" : "success");
  show("early", isEarly);
  show("over", status === "FINISHED");
  show("stranded", sheet.card === "ended" && count);
  show("no-sheet", game.socket.connected && status !== "DEVELOP" && !steps.length);
  drawEach("uncounted", sheet.uncounted, (mark) => {
    const { team, station, value, why } = mark;
    const values = {
      team: teamTitle(team),
      station: titleOf(station),
      mark: markText(value, shown.rules?.unit ?? "points") || "—",
    };
    return el(
      "div.notice.warning.message",
      el("p.grow", el("strong", t("Not counted: %(mark)s for “%(team)s”, %(station)s.", values)), ` ${why}`),
      el("button.button.quiet", { "aria-label": t("Hide"), onclick: () => sheet.putAway(mark) }, icon("close")),
    );
  });
}

/** @param {number} station */
function goToStation(station) {
  const shown = game.view.public;
  const there = steps.filter(([cell]) => cell.station === station);
  if (!shown.rules || !there.length) return;
  const { key } = placeAmong(shown, there);
  goTo(
    there.find((step) => keyOf(step) === key),
    station,
  );
}

/** A team that was away leaves a day unfilled for good, and a page may stay open overnight. */
function followCalendar() {
  const [{ rules, stations = [] }, now] = [game.view.public, new Date(game.now())];
  if (rules?.preset !== "daily" || !steps.length || now.getDate() === lastDay) return;
  lastDay = now.getDate();
  goToStation(todayAmong(stations, now));
}

function followTimetable() {
  const { paused, status, public: shown } = game.view;
  const now = paused ? game.stamps.public.now : game.now();
  const phase = status === "ACTIVE" ? phaseOf(shown.timetable, (instant) => instant - now) : null;
  show("timetable", phase);
  if (!phase) return;
  const due = atStation().filter(([{ turn }]) => turn === phase.turn);
  const values = { time: clockText(phase.endsAt - now), names: due.map(nameOf).join(", ") || "—" };
  setText(
    "timetable",
    phase.walking
      ? t("By the timetable, in %(time)s: %(names)s", values)
      : t("By the timetable, for %(time)s more: %(names)s", values),
  );
  // The page turns with the clock, but never away from a side that is still owed its mark.
  const step = present();
  const hasTurned = lastTurn !== undefined && phase.turn > lastTurn;
  lastTurn = phase.turn;
  const isIdle = !controls.some(({ field, startedAt }) => field.value || startedAt !== null);
  if (hasTurned && isIdle && step && isDone(step) && due.includes(nextOf(step))) goTo(nextOf(step));
}

// A signal that comes and goes is usual here. At the top, its notice would move the marks under the judge's finger.
byId("connection").append(byId("offline"));
wordNoSignal(() =>
  isLostByReloading(game) ? t("No signal. Go on marking, but do not reload.") : t("No signal. Go on marking."),
);

stationChoice.addEventListener("change", () => goToStation(Number(stationChoice.value)));

game.on("change", ({ public: shown }) => {
  steps = shown.rules ? stepsOf(sheet.cells(), shown.rules) : [];
  show("sheet", steps.length);
  showDelivery();
  if (!shown.rules || !steps.length) return;
  if (!atStation().length) place = placeAmong(shown, steps);
  showPlace(shown);
  showControls(shown);
  showTasks();
  showList(shown);
});

game.on("tick", () => {
  for (const each of controls) each.tick();
  followTimetable();
  followCalendar();
});
