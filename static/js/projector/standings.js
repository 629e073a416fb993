// The projector of a game that has no pictures of its own.
import { projectGame } from "./game.js";

projectGame();
