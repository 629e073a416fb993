// A shift's table. With `?ceremony` its places start hidden, and a key or a clicker reveals them, division by division.
// The hiding is this page's own, so unlike a game's freeze it needs nothing from the server.
import { breakable } from "../breakable.js";
import { el } from "../dom.js";
import { t } from "../text.js";
import { banner, table } from "./parts.js";
import { podium } from "./podium.js";
import { runScreen } from "./screen.js";
import { endSpotlight } from "./spotlight.js";

const EVERY_MS = 3000;
const FORWARD = [" ", "Enter", "ArrowRight", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];
const MOST_ACROSS = 3;

const isCeremony = new URLSearchParams(location.search).has("ceremony");
let step = 0;
let lastStep = 0;

/** @param {Api.ShiftScene} scene */
function picture({ teams, divisions, players }) {
  const named = divisions.map(({ name, rows }) => ({ name: name ?? t("In no division"), rows }));
  const groups = named.length ? named : [{ name: null, rows: teams.length ? teams : players }];
  if (!groups.some(({ rows }) => rows.some(({ score }) => score))) return banner(t("The results are coming"));
  // Those in no division, such as the counsellors' team, are listed last, and must not be the evening's climax.
  const hasUndivided = divisions.some(({ name }) => name === null);
  if (isCeremony) return ceremony(hasUndivided ? [...groups.slice(-1), ...groups.slice(0, -1)] : groups);
  return named.length ? sideBySide(named) : table(groups[0]?.rows ?? [], { final: true });
}

/** @param {{ name: string, rows: Api.SceneRow[] }[]} divisions */
function sideBySide(divisions) {
  const sections = divisions.map(({ name, rows }) => {
    const section = el("section", el("p.podium-heading", breakable(name)), table(rows, { final: true, fresh: [] }));
    section.querySelector(".flowing")?.classList.remove("flowing");
    return section;
  });
  const node = el("div.divisions", sections);
  node.style.setProperty("--across", String(Math.ceil(sections.length / Math.ceil(sections.length / MOST_ACROSS))));
  return node;
}

/** @param {Api.SceneDivision[]} divisions */
function ceremony(divisions) {
  const steps = divisions.flatMap(({ name, rows }) => {
    const places = [...new Set(rows.map(({ place }) => place))].reverse();
    return [Number.POSITIVE_INFINITY, ...places].map((from) => ({ name, rows, from }));
  });
  lastStep = steps.length - 1;
  const now = steps[Math.min(step, lastStep)];
  if (!now) return null;
  return podium(
    now.rows.map((row) => (row.place >= now.from ? row : null)),
    { heading: now.name },
  );
}

const redraw = runScreen({
  picture,
  drawnFrom: ({ teams, divisions, players }) => [teams, divisions, players, step],
  everyMs: EVERY_MS,
});

addEventListener("keydown", (event) => {
  if (!isCeremony || ![...FORWARD, ...BACK].includes(event.key)) return;
  event.preventDefault();
  // A key that is held down must not run through to the winner.
  if (event.repeat) return;
  step = Math.min(Math.max(step + (FORWARD.includes(event.key) ? 1 : -1), 0), lastStep);
  endSpotlight();
  redraw();
});
