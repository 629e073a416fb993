import { openBoard, order } from "../console/board.js";
import { drawEach, el } from "../dom.js";
import { t } from "../text.js";

/** @param {View<"tug">} view */
const teamsOf = (view) => (view.public.standings ?? []).map(({ team }) => team);
const game = openBoard(teamsOf);

game.on("change", (view) =>
  drawEach("teams", teamsOf(view), (team) =>
    el("button.button", { onclick: () => order(game, { type: "pull_for", team }) }, t("Pull for %(team)s", { team })),
  ),
);
