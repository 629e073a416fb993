// What a phone says between questions: the verdict, the side's place, the top of the table and its own answers.
import { drawEach, el, show } from "../../dom.js";
import { signed, t, teamTitle, tn } from "../../text.js";
import { numberText } from "../signs.js";

const TOP = 10;

/** @typedef {{ big?: string, headline: string, note?: Shown, tone?: string }} News */

/** @param {Me<"quiz">} me */
const standing = ({ place, score }) =>
  [score > 0 && place !== null && t("Place %(place)s", { place }), pointsText(score)].filter(Boolean).join(" · ");

/** @param {number} score */
const pointsText = (score) => t("Your score: %(score)s", { score: numberText(score) });

/**
 * @param {Me<"quiz">} me
 * @param {Api.QuizQuestion} question
 * @returns {News}
 */
function verdictNews(me, { withdrawn }) {
  const note = standing(me);
  if (withdrawn) return { headline: t("This question is withdrawn, and counts for nobody."), note };
  if (me.verdict?.right)
    return { big: `✓ ${signed(me.verdict.points)}`, headline: t("That is right!"), note, tone: "right" };
  if (me.verdict?.right === false) return { big: "✕", headline: t("Not this time"), note, tone: "wrong" };
  return { headline: t("You gave no answer"), note };
}

/**
 * @param {View<"quiz">} view
 * @returns {News | null}
 */
export function news({ status, me, public: quiz }) {
  const { phase, round, question } = quiz;
  if (!phase || status === "CANCELLED") return null;
  if (status === "FINISHED") {
    if (quiz.frozen) return { headline: t("The results are coming") };
    if (!me?.place) return { headline: t("The game is over.") };
    const big = ["🥇", "🥈", "🥉"][me.place - 1];
    return { big, headline: t("Place %(place)s", { place: me.place }), note: pointsText(me.score) };
  }
  if (phase === "lobby") {
    const note = t("Taking part: %(count)s", { count: quiz.sides });
    return me
      ? { big: "✓", headline: t("You are in! Watch the big screen"), note }
      : { headline: t("Starting soon"), note };
  }
  if (phase === "round" && round) {
    const ordinal = t("Round %(in_quiz)s", { in_quiz: round.number });
    const size = tn("%(num)s question", "%(num)s questions", round.last - round.first + 1);
    return { headline: round.title || ordinal, note: round.title ? `${ordinal} · ${size}` : size };
  }
  if (phase === "table" && me)
    return {
      headline: me.place ? t("Place %(place)s", { place: me.place }) : t("The results are coming"),
      note: pointsText(me.score),
    };
  return phase === "answer" && me && question ? verdictNews(me, question) : null;
}

/** @param {Api.QuizStanding & { isOwn: boolean }} line */
const standingLine = ({ place, team, score, isOwn }) =>
  el(
    `li${isOwn ? ".own" : ""}`,
    { "aria-current": isOwn && "true" },
    el(`span.place${place === 1 ? ".first" : ""}`, place),
    el("span.grow", teamTitle(team)),
    el("span.number", numberText(score)),
  );

/** @param {Api.QuizSheetLine} line */
function sheetLine({ question, given, right, points, withdrawn }) {
  const words = withdrawn ? t("Not counted") : right ? `✓ ${signed(points)}` : right === false && t("Not this time");
  const verdict = words && el(`span.badge.${withdrawn ? "neutral" : right ? "success" : "failure"}`, words);
  return el("li", el("span.place", question), el("span.grow", given ?? "—"), verdict);
}

/** @param {View<"quiz">} view */
export function drawResults({ status, me, public: { phase, standings = [] } }) {
  const lines = standings.slice(0, status === "FINISHED" ? undefined : TOP);
  if (me?.place && !lines.some(({ team }) => team === me.team))
    lines.push({ team: me.team, score: me.score, place: me.place });
  const isShown = (status === "FINISHED" || (status === "ACTIVE" && phase === "table")) && lines.length > 0;
  show("table", isShown);
  drawEach("standings", isShown ? lines.map((line) => ({ ...line, isOwn: line.team === me?.team })) : [], standingLine);
  show("sheet", me?.sheet.length);
  drawEach("sheet-lines", me?.sheet ?? [], sheetLine);
}
