// A tournament's page in the console.
import { openBoard } from "../console/board.js";
import { showBoard } from "./board.js";
import { followTeams } from "./messages.js";
import * as staff from "./staff-tools.js";

/** @type {Game<"tournament">} */
const game = openBoard(followTeams(() => game.emit("change")));
showBoard(game, staff);
