// A tournament in play: its table, its bracket while that can be read from afar, or else the matches that are on.
import { el } from "../dom.js";
import { t } from "../text.js";
import { connectors, PITCH, sideLine, sizeOf } from "../tournament/bracket.js";
import { layOut } from "../tournament/layout.js";
import { partName, stageName } from "../tournament/words.js";
import { guests, name, table } from "./parts.js";

const ROWS_SHOWN = 40;
const BOUTS_SHOWN = 16;
// A bracket's letters must be at least this share of the screen's width.
const LEAST_FONT = 0.011;
const OPEN = ["ready", "reported", "disputed"];

export function cupInPlay({ public: cup, matches, playing, rows, more }) {
  if (cup.format === "one_game")
    return guests(
      cup.entrants.map((each) => each.name),
      cup.entrant_count - cup.entrants.length,
    );
  if (cup.format !== "round_robin") return bracket(matches) ?? bouts(matches, playing);
  if (!cup.table) return table(rows, { more });
  const lines = cup.table.slice(0, ROWS_SHOWN).map((line) => ({ ...line, score: line.wins }));
  return table(lines, { more: cup.table.length - ROWS_SHOWN });
}

/** Rounds that are over are left out, the earliest first, until the rest is large enough. */
function bracket(all) {
  const byId = new Map(all.map((match) => [match.id, match]));
  // The final's replay takes a whole column, and is seldom played.
  const shown = all.filter(({ stage, state }) => stage !== "reset" || state !== "pending");
  const firstLive = Object.fromEntries(["winners", "losers"].map((half) => [half, firstLiveRound(shown, half)]));
  for (let from = 1; from <= Math.max(...Object.values(firstLive)); from++) {
    const kept = shown.filter((match) => match.round >= Math.min(from, firstLive[match.bracket] ?? 0));
    const parts = layOut(new Map(kept.map((match) => [match.id, match])));
    if (isLegible(parts)) return parts.flatMap((part) => [parts.length > 1 && partTitle(part), drawPart(part, byId)]);
  }
  return null;
}

/** The earliest round that has a match still to be played, or else the last one. */
function firstLiveRound(all, half) {
  const matches = all.filter((match) => match.bracket === half);
  const live = matches.filter(({ state }) => state === "pending" || OPEN.includes(state));
  return Math.min(...live.map(({ round }) => round), Math.max(1, ...matches.map(({ round }) => round)));
}

function isLegible(parts) {
  const sizes = parts.map(sizeOf);
  const [width, height] = [
    Math.max(...sizes.map((size) => size.width)),
    sizes.reduce((sum, size) => sum + size.height + 2, 0),
  ];
  return Math.min((0.75 * innerWidth) / width, (0.82 * innerHeight) / height) >= LEAST_FONT * innerWidth;
}

const partTitle = (part) => el("p.note.part-title", partName(part));

function drawPart(part, byId) {
  const cards = part.cards.map(({ match, x, y }) => {
    const card = el(
      `div.match.${match.state}`,
      el("span.match-number", match.number),
      match.bracket === "third_place" && el("span.caption", stageName(match)),
      [0, 1].map((side) => sideLine(match, side, byId)),
    );
    Object.assign(card.style, { left: `${x * PITCH.x}em`, top: `${y * PITCH.y}em` });
    return card;
  });
  const canvas = el("div.canvas", connectors(part), cards);
  const { width, height } = sizeOf(part);
  Object.assign(canvas.style, { width: `${width}em`, height: `${height}em` });
  return canvas;
}

function bouts(matches, playing) {
  const open = matches.filter(({ state }) => OPEN.includes(state)).slice(0, BOUTS_SHOWN);
  const stages = [...new Set(open.map(stageName))].join(" · ");
  const bout = ({ number, sides }) =>
    el(
      "li",
      el("span.rank", number),
      sides.map((side) => el("div.half", name(side))),
    );
  return [
    el("p.note", stages),
    el("ul.flowing.bouts", open.map(bout)),
    playing > open.length && el("p.note", t("And %(count)s more", { count: playing - open.length })),
  ];
}
