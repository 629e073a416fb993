// The pairs of the last rounds, as spectators and staff see them.
import { drawEach, el } from "../dom.js";
import { t } from "../text.js";

/** @param {Api.KnockoutPublicSide} side */
const side = ({ name, choice, won }) =>
  el(won ? "div.side.won" : "div.side", el(won ? "span.place.first" : "span.place", choice ?? "?"), el("span", name));

/**
 * @param {string} id
 * @param {Api.KnockoutPair[]} pairs
 */
export function drawPairs(id, pairs) {
  drawEach(id, pairs, ({ sides }) =>
    el("li", sides.map(side), sides.length === 1 && el("span.soft.small", t("skips this round"))),
  );
}
