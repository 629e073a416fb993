// How a series stands while it is played.

/** @typedef {import("../map-results.js").Told} Told */

/**
 * The maps that each side has won.
 * @param {number[][]} scores
 */
export const mapsWon = (scores) => [0, 1].map((side) => scores.filter((score) => score[side] > score[1 - side]).length);

/**
 * The maps' scores as they have been reported, up to the first on which the sides differ.
 * @param {Told[]} results
 */
export function unopposedScores(results) {
  const [longer = [], other = []] = results.map(({ maps }) => maps).sort((a, b) => b.length - a.length);
  const opposed = other.findIndex(({ score }, at) => String(score) !== String(longer[at].score));
  return longer.slice(0, opposed < 0 ? undefined : opposed).map(({ score }) => score);
}

/**
 * Whether the only report is one that the other side's maps so far rule out. It is no dispute yet, nor is it clear.
 * @param {Api.MatchDetails} match
 * @param {Told[]} results
 */
export function isOpposedByMaps({ reports: [report, second] }, results) {
  const others = results.find(({ side }) => side !== report?.side)?.maps ?? [];
  const won = mapsWon(others.map(({ score }) => score));
  return !second && Boolean(report?.score?.some((final, side) => won[side] > final));
}
