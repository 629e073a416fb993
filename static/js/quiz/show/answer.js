// The reveal: how the hall answered, and then the right answer. No side is named for a wrong one.
import { el, icon } from "../../dom.js";
import { t, teamTitle } from "../../text.js";
import { numberText, sign } from "../signs.js";
import { still } from "./media.js";
import { shortened, words } from "./words.js";

// What the hall has just read is only recalled, so that what is new can be large. The phones have it whole.
const RECALLED_LENGTH = 140;
const RECALLED_WRONG_LENGTH = 50;
const LONG_KEY = 40;
const LONG_COMMENT = 500;
const TALLEST_BAR_VH = 16;
const ALL_BARS_VH = 48;
// Of the number line's length: labels closer than this go on different levels.
const LABEL_WIDTH = 0.14;

/**
 * @template {HTMLElement} Node
 * @param {Node} node
 * @param {string} name
 * @param {number} value
 */
function measured(node, name, value) {
  node.style.setProperty(name, String(value));
  return node;
}

/**
 * @param {Api.QuizQuestion} question
 * @param {Api.QuizReveal} reveal
 */
function bars(question, { counts, correct }) {
  const most = Math.max(1, ...counts);
  const lines = question.answers.map((answer, index) => {
    const isRight = correct.includes(index);
    const line = el(
      `li.option-${index}.${isRight ? "right" : "wrong"}`,
      el("i.bar"),
      el("span.flag", sign(question, index)),
      el("p", words(shortened(answer, isRight ? RECALLED_LENGTH : RECALLED_WRONG_LENGTH))),
      isRight && el("span.tick", { role: "img", "aria-label": t("Right answer") }, icon("check")),
      el("span.votes", counts.some(Boolean) && counts[index]),
    );
    return measured(line, "--share", counts[index] / most);
  });
  return measured(el("ul.poll", lines), "--row", Math.min(TALLEST_BAR_VH, ALL_BARS_VH / lines.length));
}

/**
 * The groups are in the organiser's own words, so nothing that a player typed is ever on the screen.
 * @param {Api.QuizReveal} reveal
 */
function groups({ known, right, wrong }) {
  /** @param {boolean} verdict */
  const listed = (verdict) => known.reduce((sum, each) => sum + (each.right === verdict ? each.sides : 0), 0);
  const all = [
    ...known.filter((each) => each.right),
    { text: listed(true) ? t("Other right answers") : t("Right answers"), sides: right - listed(true), right: true },
    ...known.filter((each) => !each.right),
    { text: t("Other answers"), sides: wrong - listed(false), right: false },
  ].filter(({ sides }) => sides > 0);
  const most = Math.max(...all.map(({ sides }) => sides));
  const lines = all.map(({ text, sides, right }) => {
    const line = el(
      `li.${right ? "accepted" : "other"}`,
      el("i.bar"),
      el("p", words(shortened(text, RECALLED_WRONG_LENGTH))),
      el("span.votes", sides),
    );
    return measured(line, "--share", sides / most);
  });
  return el("ul.poll.groups", lines);
}

/** @param {Api.QuizReveal} reveal */
function numberLine({ closest, text }) {
  const target = Number(text);
  const reach = Math.max(...closest.map(({ value }) => Math.abs(value - target))) || 1;
  /** Where the last label of each level stands. @type {number[]} */
  const levels = [];
  const pins = [...closest]
    .sort((a, b) => a.value - b.value)
    .map(({ value, sides, right }) => {
      const at = 0.5 + (value - target) / reach / 2;
      const free = levels.findIndex((last) => at - last >= LABEL_WIDTH);
      const level = free < 0 ? levels.length : free;
      levels[level] = at;
      const pin = el(
        `li${right ? ".right" : ""}`,
        el("span", numberText(value), sides > 1 && el("small", ` ×${sides}`)),
      );
      return measured(measured(pin, "--at", at), "--level", level);
    });
  const line = el("div.number-line", el("ol", pins), el("p.target", numberText(target)));
  return pins.length > 0 && measured(line, "--levels", levels.length);
}

/**
 * Staff tick only the right slips, so with no wrong answer known there is no total to give.
 * @param {Api.QuizQuestion} question
 * @param {Api.QuizReveal} reveal
 */
function summary({ withdrawn }, { right, wrong, fastest }) {
  if (withdrawn) return t("This question is withdrawn, and counts for nobody.");
  if (!right && !wrong) return null;
  const share = wrong
    ? t("Right: %(right)s of %(total)s", { right, total: right + wrong })
    : t("Answered right: %(count)s", { count: right });
  return fastest === null ? share : `${share} · ${t("The fastest: %(team)s", { team: teamTitle(fastest) })}`;
}

/**
 * @param {Api.QuizQuestion} question
 * @param {Api.QuizReveal} reveal
 */
export function answerPicture(question, reveal) {
  const { type, text, answers } = question;
  const key = type === "number" ? numberText(Number(reveal.text)) : reveal.text;
  const hall = answers.length
    ? [bars(question, reveal)]
    : [
        el(`p.key${key.length > LONG_KEY ? ".wordy" : ""}`, { id: "key" }, words(key)),
        type === "number" ? numberLine(reveal) : groups(reveal),
      ];
  const picture = still(reveal.image ?? question.image);
  const comment = reveal.comment !== "" && el("div.sheet", el("p.written", { id: "comment" }, words(reveal.comment)));
  const aside =
    (picture || comment) && el(`div.aside${reveal.comment.length > LONG_COMMENT ? ".wordy" : ""}`, picture, comment);
  return el(
    "div.act.revealing",
    el("p.recalled", words(shortened(text, RECALLED_LENGTH))),
    el("div.upper", el("div.hall", hall), aside),
    el("p.how", { id: "summary" }, summary(question, reveal)),
  );
}
