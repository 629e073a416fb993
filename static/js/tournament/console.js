// A tournament's page in the console.
import { openBoard } from "../console/board.js";
import { showBoard } from "./board.js";

showBoard(openBoard());
