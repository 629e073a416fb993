// A table's page: the wait, the question, each verdict and the end.
import { all, announce, byId, draw, el, icon, setText, show } from "../dom.js";
import { openGame, showNotice, showStartCountdown } from "../game-page.js";
import { clockText, t, tn } from "../text.js";
import { showArena, turnText } from "./arena.js";
import { isHost, showControls } from "./controls.js";
import { showPlayers } from "./players.js";
import { offerSound, play } from "./sound.js";
import { answerTexts, describeEnding, describeSpecial } from "./words.js";

const CONFETTI = 28;
// With no countdown, the second half of a double tap would land on the next question's button.
const DOUBLE_TAP_MS = 400;

/** @type {Game<"boom">} */
const game = openGame();
let before = game.view.public;
let readableAt = 0;
/** @type {Command<"answer"> | null} */
let accepted = null;

/** @param {View<"boom">} view */
const mayAnswer = (view) => (view.public.shared_device ? isHost(view) : view.public.turn === view.me?.name);
/** @param {Api.BoomQuestion} question */
const sentFor = ({ id }) => [accepted, ...game.outbox.waitingOf("answer")].find((command) => command?.question === id);

/** @param {View<"boom">} view */
function render(view) {
  const table = view.public;
  show("table", table.players && view.status !== "CANCELLED");
  if (!table.players) return;
  show("waiting", table.phase === "waiting");
  const time = clockText(table.settings.clock_s * 1000);
  const goal = tn("%(num)s right answer", "%(num)s right answers", table.settings.target);
  setText("terms", t("%(time)s each · the goal is %(goal)s", { time, goal }));
  renderQuestion(view);
  show("last", table.last && table.phase !== "waiting");
  if (table.last) draw("last", table.last, verdictCard);
  renderEnding(table, view.me);
  markNews(view, table);
}

/** @param {View<"boom">} view */
function renderQuestion(view) {
  const { question } = view.public;
  show("question", question);
  if (!question) return;
  setText("question-text", question.text);
  draw("answers", question, () =>
    answerTexts(question).map((text, index) =>
      el("button.button.answer.written", { onclick: () => answer(question, index) }, text),
    ),
  );
  const sent = sentFor(question);
  all(byId("answers"), "button", HTMLButtonElement).forEach((button, index) => {
    button.disabled = !mayAnswer(view) || view.paused || Boolean(sent);
    button.classList.toggle("chosen", sent?.answer === index);
  });
}

/**
 * @param {Api.BoomQuestion} question
 * @param {number} index
 */
function answer(question, index) {
  if (performance.now() < readableAt) return;
  game.send({ type: "answer", question: question.id, answer: index });
}

/** @param {Api.BoomTurn} turn */
function verdictText({ name, verdict, penalty }) {
  if (verdict === "timeout") return t("%(name)s: time is up", { name });
  const text = verdict === "right" ? t("%(name)s: right!", { name }) : t("%(name)s: wrong", { name });
  const change = verdict === "right" ? t("+5 s") : t("−5 s");
  return penalty ? text : `${text} ${change.replace(" ", "\u00a0")}`;
}

/** @param {Api.BoomTurn} last */
function verdictCard(last) {
  const right = last.verdict === "right";
  return el(
    `div.notice.verdict.appear.${right ? "success" : "failure"}`,
    icon(right ? "check" : "close"),
    el(
      "div.grow",
      el("strong", verdictText(last)),
      last.text && el("p.small.written", last.text),
      last.text && el("p", t("Right answer: %(answer)s", { answer: last.solution })),
    ),
  );
}

/**
 * @param {Public<"boom">} table
 * @param {Me<"boom"> | null} me
 */
function renderEnding(table, me) {
  show("ending", table.ending);
  if (!table.ending) return;
  const { title, names, note } = describeEnding(table, me);
  byId("ending").dataset.result = names ? "won" : "lost";
  setText("ending-title", title);
  setText("winners", names);
  setText("ending-note", note);
  draw("confetti", Boolean(names), (won) => (won ? Array.from({ length: CONFETTI }, confettiPiece) : []));
}

function confettiPiece() {
  const piece = el("span");
  for (const name of ["--x", "--y", "--turn"]) piece.style.setProperty(name, String(Math.random()));
  return piece;
}

/**
 * Sounds, and words for screen readers, for what has happened since the last view.
 * @param {View<"boom">} view
 * @param {Public<"boom">} table
 */
function markNews(view, table) {
  const earlier = before;
  before = table;
  const judged = table.last?.id !== earlier.last?.id && table.last;
  const asked = table.question?.id !== earlier.question?.id && table.question;
  const special =
    (table.special ?? table.penalties) !== (earlier.special ?? earlier.penalties) && describeSpecial(table);
  /** @type {Shown[]} */
  const news = judged ? [verdictText(judged)] : [];
  if (table.ending && !earlier.ending) {
    play(table.winners.length ? "victory" : "explosion");
    news.push(...Object.values(describeEnding(table, view.me)));
  } else if (judged) {
    play(judged.verdict === "timeout" ? "explosion" : judged.verdict);
  }
  if (special && !table.ending) {
    play("special");
    news.push(special.name, special.rule);
  }
  if (asked) {
    if (earlier.question) readableAt = performance.now() + DOUBLE_TAP_MS;
    showNotice("refusal", null);
    news.push(turnText(view), asked.text);
  }
  if (news.length) announce(news.join(" · "));
  if (table.phase !== earlier.phase && (table.ending || earlier.phase === "waiting")) scrollTo(0, 0);
}

offerSound(byId("sound"));
showStartCountdown(game);
showPlayers(game);
showArena(game);
showControls(game);
game.on("reply", (command, reply) => {
  if (reply.ok && command.type === "answer") accepted = command;
  if (!reply.putOff) showNotice("refusal", reply.error?.message);
});
game.on("change", render);
