// A judged event on the projector: the standings and the time to the next change, and the winner once all is marked.
import { el } from "../dom.js";
import { projectGame } from "../projector/game.js";
import { andMore, guests, name, table, timer } from "../projector/parts.js";
import { podium } from "../projector/podium.js";
import { t, teamTitle } from "../text.js";
import { phaseOf, phaseText } from "./timetable.js";

/** @import { Row } from "../projector/parts.js" */
/** @typedef {import("../projector/game.js").Scene<"judged">} Scene */

const MOST_SIDES = 40;
const TICK_MS = 250;

/** @type {(instant: number) => number} */
let left = () => 0;

projectGame({
  /** @param {Scene} scene */
  waiting: ({ public: { sides } }) =>
    guests(
      sides.slice(0, MOST_SIDES).map(({ team }) => teamTitle(team)),
      sides.length - MOST_SIDES,
    ),
  playing(scene) {
    const { complete, frozen, rules, standings } = scene.public;
    // Daily marks are complete only for today, since more days may be added.
    if (complete && !frozen && rules.preset !== "daily") return podium(withTeams(scene), { more: scene.more });
    /** @type {Row[]} */
    const unmarked = standings.flatMap(({ team, place }) =>
      place ? [] : [{ place: "—", name: teamTitle(team ?? "") }],
    );
    const rows = [...withTeams(scene), ...unmarked].slice(0, MOST_SIDES);
    return [turn(scene), ...table(rows, { more: standings.length - rows.length })];
  },
  places: withTeams,
  screens: { routes },
  drawnFrom: ({ now, seq, join, ...shown }) => [shown, phaseOf(shown.public.timetable, left)],
  cues: {
    // A turn ends with no event.
    begin(feed) {
      left = (instant) => feed.left(instant);
      let endsAt = 0;
      setInterval(() => {
        const before = endsAt;
        endsAt = phaseOf(feed.scene.public.timetable, left)?.endsAt ?? 0;
        if (endsAt !== before) feed.onScene();
      }, TICK_MS);
    },
  },
});

/**
 * The hall cheers for a team, and may not remember whose an act was.
 * @param {Scene} scene
 */
function withTeams({ rows, public: { sides } }) {
  const owners = new Map(sides.map(({ team, of_team }) => [teamTitle(team), of_team]));
  return rows.map((row) => {
    const owner = row && owners.get(row.name);
    return row && owner ? { ...row, name: `${row.name} (${teamTitle(owner)})` } : row;
  });
}

/**
 * @param {Scene} scene
 */
function turn({ public: { timetable } }) {
  const phase = phaseOf(timetable, left);
  if (!phase) return null;
  return el("p.turn", el("span", phaseText(phase)), timer(phase.endsAt));
}

/**
 * Who is where now, or goes first; with no rotation, the running order.
 * @param {Scene} scene
 */
function routes(scene) {
  if (scene.status !== "WAITING_ACTIVE" && scene.status !== "ACTIVE") return null;
  const { sides, stations, timetable } = scene.public;
  const now = scene.status === "ACTIVE" ? phaseOf(timetable, left)?.turn : 0;
  if (timetable && now === undefined) return null;
  const lines = sides.slice(0, MOST_SIDES).map(({ team, of_team }, index) => {
    const route = timetable?.routes?.[index];
    const note = route ? (stations[route[now ?? 0] - 1]?.title ?? t("A rest")) : of_team && teamTitle(of_team);
    return el("li", !route && el("span.rank", index + 1), name(teamTitle(team)), note && el("span.where", note));
  });
  return [turn(scene), el("ol.flowing.ranks", lines), andMore(sides.length - lines.length)];
}
