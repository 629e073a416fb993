import { byId, drawEach, el, setText, show } from "../dom.js";
import { openGame } from "../game-page.js";

/** @type {Game<"tug">} */
const game = openGame();
const words = byId("words", HTMLInputElement);

game.on("change", ({ public: shared, me, status }) => {
  show("pull", me && status === "ACTIVE");
  setText("cheer", shared.cheer);
  drawEach("standings", shared.standings ?? [], ({ team, score }) =>
    el("li", el("span.grow", team), el("span.number", score)),
  );
});
byId("pull").addEventListener("submit", (event) => {
  event.preventDefault();
  game.send({ type: "pull", cheer: words.value.trim() || null });
  words.value = "";
});
