// Every player's clock and mistakes, for the table's page and the console alike.
import { byId, drawEach, el, icon, setText } from "../dom.js";
import { clockText, t } from "../text.js";

const MOST_MISTAKES = 3;

function playerCard({ name, mistakes, state }) {
  if (!name) return el("li.player.free", t("Free seat"));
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

export function showPlayers(game) {
  game.on("change", ({ public: table }) => {
    if (!table.players) return;
    const state = ({ name, out }) =>
      table.winners.includes(name) ? "winner" : out ? "out" : name === table.turn ? "current" : "idle";
    const cards = table.players.map((player) => ({ ...player, state: state(player) }));
    const free = table.phase === "waiting" && !table.shared_device ? table.settings.seats - cards.length : 0;
    drawEach("players", [...cards, ...Array(free).fill({})], playerCard);
  });
  game.on("tick", ({ public: table }) => {
    table.players?.forEach(({ name, clock_ms, out }, index) => {
      const running = table.phase === "asking" && name === table.turn && !table.penalties;
      const clock = byId("players").children[index]?.querySelector(".clock");
      if (clock) setText(clock, out ? t("Out") : clockText(running ? game.left(table.deadline, "public") : clock_ms));
    });
  });
}

export const scoreText = ({ right, settings }) => t("%(right)s of %(target)s", { right, target: settings.target });
