// The top three on their steps, with the other places under them. Its look is in podium.css.
import { breakable } from "../breakable.js";
import { el, embedded } from "../dom.js";
import { t } from "../text.js";
import { justRevealed, table } from "./parts.js";
import { endSpotlight, resultText } from "./spotlight.js";

/** @import { Picture, Row } from "./parts.js" */

const STEPS = 3;
// With more than this on the steps, a table is easier to read.
const MOST_ON_STEPS = 9;
const MOST_LETTERS = 30;
const TURN_MS = 1400;
const CONFETTI = 60;

/** When each step began to rise, so that a redraw does not raise it again. @type {Map<string, number>} */
let risingSince = new Map();

/**
 * The final places, best first. A null row is not revealed yet: the table stays until only the steps are left to
 * reveal. Steps that come out together rise in turn, from the lowest.
 * @param {(Row | null)[]} rows
 * @param {{ more?: number, heading?: string | null }} [options] How many rows are left out, and a division's name.
 * @returns {Picture}
 */
export function podium(rows, { more = 0, heading = null } = {}) {
  const shown = rows.flatMap((row) => row ?? []);
  const fresh = justRevealed(rows);
  const hidden = rows.length - shown.length;
  const top = shown.filter(({ place, disqualified }) => Number(place) <= STEPS && !disqualified);
  const title = heading !== null && el("p.podium-heading", breakable(heading));
  if (hidden > STEPS || top.length > MOST_ON_STEPS || !(hidden || top.length)) {
    risingSince = new Map();
    return [title, table(rows, { final: true, more, fresh })].flat();
  }
  const rest = shown.filter((row) => !top.includes(row));
  const others = table(rest, { more, fresh: top.length ? [] : fresh });
  const below = el("div.podium-rest", others);
  below.style.setProperty("--crowd", String(Math.sqrt(rest.length)));
  if (top.length) endSpotlight();
  return [el("div.podium-top", camp(), title), steps(top, hidden), rest.length > 0 && below];
}

function camp() {
  /** @type {{ name: string, logo: string | null }} */
  const { name, logo } = embedded("camp");
  return Boolean(name || logo) && el("p.podium-camp", logo && el("img", { src: logo, alt: "" }), name);
}

/**
 * @param {Row[]} top
 * @param {number} hidden
 */
function steps(top, hidden) {
  const places = [...new Set(top.map(({ place }) => Number(place)))].reverse();
  const [before, now] = [risingSince, performance.now()];
  let turns = 0;
  risingSince = new Map();
  const filled = places.map((place) => {
    const rows = top.filter((row) => row.place === place);
    const key = JSON.stringify([place, rows.map(({ name }) => name)]);
    const since = before.get(key) ?? now + TURN_MS * turns++;
    risingSince.set(key, since);
    const node = step(place, rows);
    node.style.setProperty("--rises-in", `${Math.round(since - now)}ms`);
    return node;
  });
  const veiled = Array.from({ length: hidden }, (_, index) =>
    el(`li.step.veiled.place-${index + 1}`, el("div.block", el("span.medal", "?"))),
  );
  return el("ol.podium", veiled, filled.reverse());
}

/**
 * @param {number} place
 * @param {Row[]} rows
 */
function step(place, rows) {
  const results = [...new Set(rows.map(resultText))];
  const names = el(
    "div.names",
    rows.map(({ name }) => el("p.who", breakable(name))),
  );
  names.style.setProperty("--letters", String(lettersInALine(rows.map(({ name }) => name))));
  const medal = el("span.medal", { role: "img", "aria-label": t("Place %(place)s", { place }) }, place);
  const score = results.length === 1 && results[0] !== null && el("span.score", results[0]);
  return el(`li.step.place-${place}`, names, el("div.block", medal, score), place === 1 && confetti());
}

/**
 * Enough for the longest word, and for all the names in a few lines.
 * @param {string[]} names
 */
function lettersInALine(names) {
  const words = names.flatMap((name) => name.split(/[\s_.-]/));
  const byArea = Math.sqrt(names.reduce((letters, name) => letters + Math.max(name.length, 12), 0) * 5);
  return Math.min(Math.max(byArea, ...words.map((word) => word.length)), MOST_LETTERS);
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = el("i");
    // Strides that share no factor with the ranges scatter the pieces, and the same way at every redraw.
    piece.style.setProperty("--across", `${(index * 37) % 100}%`);
    piece.style.setProperty("--late", `${(index * 613) % 3000}ms`);
    piece.style.setProperty("--drift", `${((index * 7) % 25) - 12}vw`);
    return piece;
  });
  return el("div.confetti", { "aria-hidden": "true" }, pieces);
}
