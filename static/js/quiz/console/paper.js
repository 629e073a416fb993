// The grid that the teams' slips are ticked in, a round at a time.
import { openBoard } from "../../console/board.js";
import { Grid, RIGHT, WRONG } from "../../console/grid.js";
import { all, byId, draw, el, show } from "../../dom.js";
import { showNotice } from "../../game-page.js";
import { t, teamTitle } from "../../text.js";
import { letter } from "../signs.js";

/** @import { Content, Entry, Spot } from "../../console/grid.js" */

const CELLS_AT_ONCE = 100;
/** @type {Record<string, Content | undefined>} */
const MARKS = { "+": { text: RIGHT, tone: "right" }, "-": { text: WRONG, tone: "wrong" } };
/** @type {Record<string, string | undefined>} */
const FROM_PHONES = { "+": "by-phone is-right", "-": "by-phone is-wrong", "?": "by-phone is-undecided" };
/** @type {Record<string, boolean | null | undefined>} */
const VERDICTS = { [RIGHT]: true, [WRONG]: false, "-": false, "": null };

/** @type {Game<"quiz">} */
const game = openBoard();
const grid = new Grid(byId("grid"), { onEnter: enter, onSelect: showKey, onOverflow });
const everyone = byId("everyone", HTMLInputElement);
/** A row's key is its name's index here. @type {string[]} */
const names = [];
/** @type {Entry[]} */
let unsent = [];
/** Until the grid is touched, it shows the round that the hall is in. @type {number | null} */
let chosenRound = null;

const sides = () => game.view.staff?.sides ?? [];
/** @param {number} number */
const questionAt = (number) => game.view.staff?.questions?.[number - 1];
/** @param {number} row */
const sideAt = (row) => sides().find(({ team }) => team === names[row]);

const latest = () => game.view.staff?.questions?.filter(({ state }) => state !== "waiting").pop();
const shownRound = () => chosenRound ?? latest()?.round ?? 1;

function render() {
  const { rounds = [], questions = [] } = game.view.staff ?? {};
  const teams = sides().filter(({ kind }) => kind === "team");
  const listed = everyone.checked || !teams.length ? sides() : teams;
  const asked = questions.filter(({ round }) => round === shownRound());
  for (const { team } of listed) if (!names.includes(team)) names.push(team);
  draw("rounds", rounds.length, (count) => (count > 1 ? rounds.map(({ number }) => roundButton(number)) : []));
  for (const [index, button] of all(byId("rounds"), "button", HTMLElement).entries())
    button.setAttribute("aria-pressed", String(index + 1 === shownRound()));
  show("others", teams.length && teams.length < sides().length);
  show("nobody", !listed.length);
  show("grid", listed.length);
  const shape = {
    corner: t("Team"),
    rows: listed.map(({ team }) => ({ key: names.indexOf(team), title: teamTitle(team) })),
    columns: asked.map(({ number, type }) => ({
      key: number,
      title: String(number),
      note: type === "number" ? t("a number") : null,
      ticks: type !== "number",
    })),
    sums: [t("Total")],
  };
  grid.update(shape, contentOf, (row) => [sideAt(row)?.score]);
  showKey();
}

/** @param {number} number */
function roundButton(number) {
  function choose() {
    grid.commit();
    chosenRound = number;
    render();
  }
  return el("button.button.key", { onclick: choose }, t("Quiz round %(number)s", { number }));
}

/**
 * A slip has letters to circle, and not the answers' words.
 * @param {Api.QuizOutlineLine} line
 */
function keyOf({ script, key }) {
  const letters = script?.key.correct.map((index) => letter(script, index)).join(", ");
  return letters ? `${letters} — ${key}` : key;
}

/** The answer that the slips are checked against. */
function showKey() {
  const line = grid.at && questionAt(grid.at.column);
  draw("key", line && [line.number, line.key, line.state], () => {
    if (!line) return null;
    const number = t("Question %(number)s", { number: line.number });
    return [number, ": ", line.state === "waiting" ? t("Not shown yet") : el("strong", keyOf(line))];
  });
}

/**
 * @param {Spot} spot
 * @returns {Content}
 */
function contentOf({ row, column }) {
  const [side, line] = [sideAt(row), questionAt(column)];
  if (!side || !line || line.state === "waiting" || line.withdrawn) return { text: "", tone: "idle" };
  const [mark, verdict] = [side.paper[column - 1], side.marks[column - 1]];
  if (mark === "=") return { text: String(side.values[column]), tone: MARKS[verdict]?.tone };
  return MARKS[mark] ?? { text: "", tone: FROM_PHONES[verdict] };
}

/**
 * @param {Entry} entry
 * @returns {Api.PaperCell | null}
 */
function cellOf({ row, column: question, text }) {
  const [team, right] = [names[row], VERDICTS[text]];
  if (right !== undefined) return { question, team, right };
  const value = Number(text.replace(/\s/g, "").replace(",", ".").replace("−", "-"));
  return questionAt(question)?.type === "number" && Number.isFinite(value)
    ? { question, team, right: null, value }
    : null;
}

/** @param {Entry} entry */
function isMarkable(entry) {
  const [line, number] = [questionAt(entry.column), entry.column];
  if (!line || line.state === "waiting" || line.withdrawn) {
    const why = line?.withdrawn
      ? t("Question withdrawn")
      : t("Question %(number)s has not been asked yet.", { number });
    showNotice("refusal", why);
    grid.settle(entry);
  } else if (cellOf(entry)) return true;
  else grid.refuse(entry, line.type === "number" ? t("Type a number, + or −.") : t("Type + or −."));
  return false;
}

/** @param {Entry[]} entries */
async function enter(entries) {
  showNotice("refusal", null);
  const markable = entries.filter(isMarkable);
  for (let first = 0; first < markable.length; first += CELLS_AT_ONCE)
    await send(markable.slice(first, first + CELLS_AT_ONCE));
}

/** @param {Entry[]} entries */
async function send(entries) {
  const cells = entries.flatMap((entry) => cellOf(entry) ?? []);
  const reply = await game.ask(cells.length > 1 ? { type: "mark_papers", cells } : { type: "mark_paper", ...cells[0] });
  if (!reply) unsent.push(...entries);
  for (const entry of entries) {
    if (reply?.ok) grid.settle(entry);
    else grid.refuse(entry, reply?.error.message ?? t("Waits for the link"));
  }
}

function sendAgain() {
  const waiting = unsent.filter((entry) => grid.holds(entry));
  unsent = [];
  if (waiting.length) grid.enter(waiting);
}

/** @type {(rows: number, columns: number) => void} */
function onOverflow(rows, columns) {
  showNotice("refusal", t("The pasted cells do not fit here: %(rows)s × %(columns)s.", { rows, columns }));
}

for (const event of ["pointerdown", "keydown"])
  byId("grid").addEventListener(event, () => (chosenRound = shownRound()));
everyone.addEventListener("change", render);
game.on("change", render);
if (grid.at) grid.select({ row: grid.at.row, column: latest()?.number ?? 1 });
game.on("tick", () => game.socket.connected && unsent.length && sendAgain());
