// The quiz's own page in the console, which only writes to its teams.
import { openBoard } from "../../console/board.js";

/** @param {View<"quiz">} view */
const teamsOf = ({ staff }) =>
  (staff?.sides ?? []).filter(({ kind, phones }) => kind === "team" && phones).map(({ team }) => team);

openBoard(teamsOf);
