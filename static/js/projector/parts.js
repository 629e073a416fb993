// The pieces that every game's picture is made of.
import { breakable } from "../breakable.js";
import { el } from "../dom.js";
import { t } from "../text.js";
import { resultText, spotlight } from "./spotlight.js";

/** @typedef {Element | false | null | undefined} Piece */
/** @typedef {Piece | Piece[]} Picture */
/** @typedef {{ place: number | "—", name: string } & Partial<Omit<Api.SceneRow, "place">>} Row */

/** Which rows of the last table were revealed. @type {boolean[]} */
let shownBefore = [];

/** @param {string} text */
export const name = (text) => el("span.who", breakable(text));

/**
 * @param {string} headline
 * @param {string | null} [note]
 */
export const banner = (headline, note) =>
  el("div.banner", el("p.headline", breakable(headline)), note ? el("p.note", note) : null);

/**
 * A timer that the page keeps running.
 * @param {number} deadline
 */
export const timer = (deadline) => el("span.time", { "data-deadline": deadline });

/** @param {number} count */
export const andMore = (count) => count > 0 && el("p.note", t("And %(count)s more", { count }));

/**
 * The rows that were hidden when this was last asked.
 * @param {(Row | null)[]} rows
 */
export function justRevealed(rows) {
  const fresh = rows.flatMap((row, index) => (row && shownBefore[index] === false ? [row] : []));
  shownBefore = rows.map((row) => row !== null);
  return fresh;
}

/**
 * A null row is a place that is not revealed yet. With `final`, the winner stands out.
 * @param {(Row | null)[]} rows
 * @param {{ final?: boolean, more?: number, fresh?: Row[] }} [options]
 */
export function table(rows, { final = false, more = 0, fresh = justRevealed(rows) } = {}) {
  const lines = rows.map((row) =>
    row === null
      ? el("li.veiled", el("span.rank", "?"), el("span.who"))
      : el(
          `li${final && row.place === 1 ? ".champion" : ""}${fresh.includes(row) ? ".unveiled" : ""}`,
          el("span.rank", row.place),
          name(row.name),
          resultText(row) !== null && el("span.score", resultText(row)),
        ),
  );
  spotlight(fresh);
  return [el("ol.flowing.ranks", lines), andMore(more)];
}

/**
 * Those who have come, before there are any places.
 * @param {string[]} names
 */
export const guests = (names, more = 0) => [
  names.length > 0 &&
    el(
      "ul.guests",
      names.map((each) => el("li", breakable(each))),
    ),
  andMore(more),
];
