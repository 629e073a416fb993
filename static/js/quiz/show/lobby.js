// The lobby: each name pops in once.
import { el } from "../../dom.js";
import { andMore, banner } from "../../projector/parts.js";
import { t, teamTitle } from "../../text.js";
import { words } from "./words.js";

const COLOURS = 6;

/** @type {Set<string>} */
let greeted = new Set();

/** @param {string} name */
const colourOf = (name) => [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009, 0) % COLOURS;

/** @param {Api.QuizPublic} quiz */
export function welcome({ newcomers, standings, sides }) {
  // The table lists teams too, but of a crowd only the top.
  const present = standings.length === sides ? standings.map(({ team }) => team) : newcomers;
  const names = present.map((name) =>
    el(`li.option-${colourOf(name)}${greeted.has(name) ? "" : ".pop"}`, words(teamTitle(name))),
  );
  greeted = new Set(present);
  return [
    el("p.head-count", sides ? t("Taking part: %(count)s", { count: sides }) : t("Waiting for players")),
    el("ul.arrivals", names),
    andMore(sides - present.length),
  ];
}

/** @param {Api.QuizPublic} quiz */
export const lobbyPicture = (quiz) => [banner(t("Starting soon")), ...welcome(quiz)];
