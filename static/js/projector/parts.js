// The pieces that every game's picture is made of.
import { el } from "../dom.js";
import { t } from "../text.js";
import { breakable } from "../tournament/words.js";
import { spotlight } from "./spotlight.js";

let shownBefore = null;

export const name = (text) => el("span.who", breakable(text));

export const banner = (headline, note) =>
  el("div.banner", el("p.headline", breakable(headline)), note ? el("p.note", note) : null);

/** A timer that the page keeps running. */
export const timer = (deadline) => el("span.time", { "data-deadline": deadline });

/** A null row is a place that is not revealed yet. With `final`, the winner stands out. */
export function table(rows, { final = false, more = 0 } = {}) {
  const isNew = (index) => shownBefore?.[index] === false;
  const line = (row, index) =>
    row === null
      ? el("li.veiled", el("span.rank", "?"), el("span.who"))
      : el(
          `li${final && row.place === 1 ? ".champion" : ""}${isNew(index) ? ".unveiled" : ""}`,
          el("span.rank", row.place ?? "·"),
          name(row.name),
          row.score !== null && row.score !== undefined && el("span.score", String(row.score).replace("-", "−")),
        );
  const list = el("ol.flowing.ranks", rows.map(line));
  spotlight(rows.filter((row, index) => row && isNew(index)));
  shownBefore = rows.map((row) => row !== null);
  return [list, more > 0 && el("p.note", t("And %(count)s more", { count: more }))];
}

/** Those who have come, before there are any places. */
export const guests = (names, more = 0) => [
  names.length > 0 &&
    el(
      "ul.guests",
      names.map((each) => el("li", breakable(each))),
    ),
  more > 0 && el("p.note", t("And %(count)s more", { count: more })),
];
