// A quest on the projector. While it runs, the hall sees the standings.
import { projectGame } from "../projector/game.js";
import { guests } from "../projector/parts.js";
import { teamTitle } from "../text.js";

/** @import { Scene } from "../projector/game.js" */

projectGame({
  /** @param {Scene<"dozor">} scene */
  waiting: ({ public: { standings } }) => guests(standings.map(({ team }) => teamTitle(team ?? ""))),
});
