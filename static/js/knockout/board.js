// The console's live view of a knockout.
import { openBoard, order } from "../console/board.js";
import { drawEach, el, maybeById, setText, show } from "../dom.js";
import { clockText, t } from "../text.js";
import { drawPairs } from "./pairs.js";

/** @typedef {Partial<Record<Public<"knockout">["phase"], Shown>>} ByPhase */

/** @type {Game<"knockout">} */
const game = openBoard();

/** @param {Public<"knockout">} shared */
function stage(shared) {
  /** @type {ByPhase} */
  const names = { waiting: t("Joining is not open"), joining: t("Joining is open"), drawn: t("Pairs are drawn") };
  if (shared.phase === "over") return shared.winner ?? t("No champion");
  return names[shared.phase] ?? t("Round %(round)s", shared);
}

game.on("change", ({ public: shared, staff }) => {
  setText("phase", shared.phase && stage(shared));
  setText("joined", shared.joined);
  setText("left", shared.players_left);
  if (maybeById("early")) show("early", shared.phase === "waiting");
  drawEach("players", shared.pairs?.length ? [] : (staff?.players ?? []), (name) => el("span.badge.neutral", name));
  drawPairs("pairs", shared.pairs ?? []);
});
game.on("tick", ({ public: { phase, deadline, winner } }) => {
  /** @type {ByPhase} */
  const doing = {
    hiding: t("hiding"),
    guessing: t("guessing"),
    break: t("a break"),
    over: winner && t("the champion"),
  };
  setText(
    "clock",
    [phase && doing[phase], deadline && clockText(game.left(deadline, "public"))].filter(Boolean).join(" · "),
  );
});
maybeById("open-joining")?.addEventListener("click", () => order(game, { type: "open_joining" }));
