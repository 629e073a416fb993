// Every player's clock and mistakes, for the table's page and the console alike.
import { byId, drawEach, el, icon, setText } from "../dom.js";
import { clockText, t } from "../text.js";

const MOST_MISTAKES = 3;

/** @param {(Api.BoomPlayer & {state: string}) | null} player */
function playerCard(player) {
  if (!player) return el("li.player.free", t("Free seat"));
  const { name, mistakes, state } = player;
  const marks = Array.from({ length: MOST_MISTAKES }, (_, index) =>
    el(index < mistakes ? "span.made" : "span", icon("close")),
  );
  return el(
    `li.player.${state}`,
    { "aria-current": state === "current" && "true" },
    el("strong.name", name),
    el("span.number.clock"),
    el("span.mistakes", { role: "img", "aria-label": t("Mistakes: %(count)s", { count: mistakes }) }, marks),
  );
}

/** @param {Game<"boom">} game */
export function showPlayers(game) {
  game.on("change", ({ public: table }) => {
    if (!table.players) return;
    /** @param {Api.BoomPlayer} player */
    const state = ({ name, out }) =>
      table.winners.includes(name) ? "winner" : out ? "out" : name === table.turn ? "current" : "idle";
    const cards = table.players.map((player) => ({ ...player, state: state(player) }));
    const free = table.phase === "waiting" && !table.shared_device ? table.settings.seats - cards.length : 0;
    drawEach("players", [...cards, ...Array.from({ length: free }, () => null)], playerCard);
  });
  game.on("tick", ({ public: table }) => {
    table.players?.forEach(({ name, clock_ms, out }, index) => {
      const deadline = table.phase === "asking" && name === table.turn && !table.penalties && table.deadline;
      const clock = byId("players").children[index]?.querySelector(".clock");
      if (clock) setText(clock, out ? t("Out") : clockText(deadline ? game.left(deadline, "public") : clock_ms));
    });
  });
}

/** @param {Public<"boom">} table */
export const scoreText = ({ right, settings }) => t("%(right)s of %(target)s", { right, target: settings.target });
