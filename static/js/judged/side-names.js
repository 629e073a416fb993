// What the console calls a side. Views know a single person only by login, so the page brings their names.
import { embedded } from "../dom.js";
import { teamTitle } from "../text.js";

/** @type {Record<number, [name: string, team: string] | undefined>} */
const people = embedded("people");

/** @param {Api.JudgedSide} side */
export function sideName({ id, team, of_team }) {
  const [title, note] = people[id] ?? [teamTitle(team), of_team];
  return { title, note };
}
