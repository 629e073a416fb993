// The console's live view of a table.
import { openBoard } from "../console/board.js";
import { setText } from "../dom.js";
import { t } from "../text.js";
import { scoreText, showPlayers } from "./players.js";
import { describeEnding } from "./words.js";

/** @type {Game<"boom">} */
const game = openBoard();

/** @param {Public<"boom">} table */
function situation(table) {
  if (table.ending) return Object.values(describeEnding(table)).filter(Boolean).join("\n");
  return table.question?.text ?? (table.turn && t("Get ready, %(name)s", { name: table.turn }));
}

showPlayers(game);
game.on("change", ({ public: table }) => {
  if (!table.players) return;
  setText("score", scoreText(table));
  setText("situation", situation(table));
});
