// One tick chooses all of a game's possible teams.
import { all, maybeById } from "../dom.js";

const everyTeam = maybeById("every-team", HTMLInputElement);
const teams = all(document, "[name=teams][data-preset=all_teams]", HTMLInputElement);

/** @param {Event} [event] */
function follow(event) {
  if (!everyTeam) return;
  if (event?.target === everyTeam) for (const team of teams) team.checked = everyTeam.checked;
  everyTeam.checked = teams.every(({ checked }) => checked);
  everyTeam.indeterminate = !everyTeam.checked && teams.some(({ checked }) => checked);
}

document.addEventListener("change", follow);
follow();
