// Each map of a series, with what either side says of it.
import { el } from "../dom.js";
import { t } from "../text.js";
import { called } from "./words.js";

/** @typedef {import("./next-step.js").Meeting["results"][number]} Told */

/**
 * @param {number} number
 * @param {string | null} [name]
 */
export const mapTitle = (number, name) => [t("Map %(number)s", { number }), name].filter(Boolean).join(" · ");

/**
 * Scores are in the order of the sides.
 * @param {Api.Match} match
 * @param {Told[]} results
 */
export function mapRows(match, results) {
  const numbers = [...new Set(results.flatMap(({ maps }) => maps.map(({ number }) => number)))].sort((a, b) => a - b);
  /** @param {number} number */
  function row(number) {
    const claims = match.sides.map((side) =>
      results.find((each) => each.side === side)?.maps.find((map) => map.number === number),
    );
    const differ = claims.every(Boolean) && String(claims[0]?.score) !== String(claims[1]?.score);
    const title = mapTitle(number, claims.find(Boolean)?.map);
    const cells = claims.map((claim, side) => {
      const name = called(match.sides[side], match);
      if (!claim) return el("div.report.silent", el("p.small.soft", name), el("p.soft", t("No report")));
      const picture = { src: claim.screenshot, alt: t("Screenshot from %(name)s", { name }), loading: "lazy" };
      return el(
        "div.report",
        el("p.small.soft", t("%(name)s reports", { name })),
        el("p.report-score", claim.score.join(":")),
        claim.screenshot && el("a", { href: claim.screenshot, target: "_blank" }, el("img", picture)),
      );
    });
    const heading = el("p.row", el("strong", title), differ && el("span.badge.failure", t("The scores differ")));
    return el("div.stack.tight.map-result", heading, el("div.halves", cells));
  }
  return numbers.map(row);
}

/**
 * Outside the match's room, only the maps of the sides that have reported a whole series are known.
 * @param {Api.MatchDetails} match
 */
export const reportedMaps = ({ meeting, reports }) =>
  meeting?.results ?? reports.map(({ side, maps }) => ({ side, maps: maps ?? [] }));
