// A round's title card, and a question.
import { el } from "../../dom.js";
import { t, tn } from "../../text.js";
import { numberText, sign } from "../signs.js";
import { mediaOf } from "./media.js";
import { words } from "./words.js";

const SHORT_TEXT = 70;
const LONG_TEXT = 240;
const USUAL_POINTS = [1, 1000];

/**
 * @param {Api.QuizRound} round
 * @param {number} rounds
 */
export function roundPicture({ number, title, first, last }, rounds) {
  const ordinal = t("Round %(in_quiz)s", { in_quiz: number });
  const pips = Array.from({ length: rounds }, (_, index) => el(index < number ? "i.reached" : "i"));
  return el(
    "div.title-card",
    title !== "" && el("p.ordinal", ordinal),
    el("p.round-title", words(title || ordinal)),
    el("p.note", tn("%(num)s question", "%(num)s questions", last - first + 1)),
    rounds > 1 && el("p.pips", pips),
  );
}

/** @param {Api.QuizQuestion} question */
function howToAnswer({ type, points }) {
  const how = {
    choice: null,
    several: t("Choose all the right answers"),
    typed: t("Write your answer"),
    number: t("Give a number. The closest wins"),
  }[type];
  const worth = !USUAL_POINTS.includes(points) && t("Points for it: %(points)s", { points: numberText(points) });
  return Boolean(how || worth) && el("p.how", [how, worth].filter(Boolean).join(" · "));
}

/** @param {Api.QuizQuestion} question */
export function questionPicture(question) {
  const { text, answers } = question;
  const tiles = answers.map((answer, index) => el(`li.option-${index}`, sign(question, index), el("p", words(answer))));
  const media = mediaOf(question);
  const length = text.length > LONG_TEXT ? ".wordy" : text.length < SHORT_TEXT && !media.some(Boolean) ? ".brief" : "";
  return el(
    `div.act.asking${length}`,
    el("div.upper", el("div.sheet", el("p.written", { id: "question" }, words(text))), media),
    howToAnswer(question),
    el(`ul.tiles.of-${tiles.length}`, tiles),
  );
}
