// What a team and the spectators see: where to go next, their own marks and the standings.
import { draw, drawEach, el, setText, show } from "../dom.js";
import { openGame, showStartCountdown } from "../game-page.js";
import { clockText, t, teamTitle } from "../text.js";
import { markText } from "./marks.js";
import { phaseOf, phaseText } from "./timetable.js";

/** @type {Game<"judged">} */
const game = openGame();
showStartCountdown(game);

game.on("change", ({ status, public: shared, me }) => {
  show("before", status === "WAITING_ACTIVE");
  show("standings", shared.rules);
  if (!shared.rules) return;
  const own = me?.sides ?? [];
  draw("own", [own, shared.stations, shared.rules], () => own.map((side) => ownCard(shared, side)));
  setText("standings-title", status === "FINISHED" ? t("Final results") : t("Standings"));
  setText("frozen", shared.frozen && t("The standings are frozen until the ceremony."));
  const owners = new Map(shared.sides.map(({ team, of_team }) => [team, of_team]));
  const lines = shared.standings.map((line) => ({
    ...line,
    owner: owners.get(line.team ?? ""),
    isOwn: own.some(({ team }) => team === line.team),
  }));
  drawEach("lines", lines, ({ team, owner, place, score, isOwn }) =>
    el(
      isOwn ? "li.own" : "li",
      el(place === 1 ? "span.place.first" : "span.place", place ?? "—"),
      el("div.grow", el("p", teamTitle(team ?? "")), owner && el("p.soft.small", teamTitle(owner))),
      shared.rules.preset !== "places" && el("span.number", markText(score, shared.rules.unit)),
    ),
  );
});

game.on("tick", ({ status, public: { timetable, stations }, me }) => {
  const phase = status === "ACTIVE" ? phaseOf(timetable, (at) => game.left(at, "public")) : null;
  show("turn", phase);
  if (!phase) return;
  const route = me?.sides[0]?.route;
  setText("turn-words", phaseText(phase));
  setText("station", route && (stations?.[route[phase.turn] - 1]?.title ?? t("A rest")));
  setText("turn-clock", clockText(game.left(phase.endsAt, "public")));
});

/**
 * Its stations stand in the order of its route.
 * @param {Public<"judged">} shared
 * @param {Api.JudgedOwnSide} side
 */
function ownCard({ stations, rules: { unit } }, { team, cells, total, route }) {
  const numbers = route?.filter(Boolean) ?? stations.map((_, index) => index + 1);
  /** @param {number} number */
  const line = (number) =>
    el("li", el("span.grow", stations[number - 1]?.title), el("span.number", markText(cells[number - 1], unit) || "—"));
  return el(
    "section.card.stack.tight",
    el("div.row.apart", el("h2.grow", teamTitle(team)), el("span.number.total", markText(total, unit))),
    el("ol.list", numbers.map(line)),
  );
}
