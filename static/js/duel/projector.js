// A duel on the projector.
import { el } from "../dom.js";
import { projectGame } from "../projector/game.js";
import { banner, name } from "../projector/parts.js";
import { t } from "../text.js";

/** @import { Scene } from "../projector/game.js" */

projectGame({
  /** @param {Scene<"duel">} scene */
  playing: ({ public: duel }) => [
    banner(t("Turn %(turn)s of %(turns)s", duel)),
    el(
      "ul.seats",
      duel.players.map((player) => el("li", el("span.tally", player.turns_won), name(player.name))),
    ),
  ],
});
