// The hall quiz on a phone. The answering is in phone/answering.js.
import { announce, byId, draw, drawEach, el, maybeById, setText, show } from "../dom.js";
import { retryFailedMedia } from "../failed-media.js";
import { openGame, showNotice, showStartCountdown } from "../game-page.js";
import { t, teamTitle } from "../text.js";
import { offerAnswering } from "./phone/answering.js";
import { askedParts, keyParts } from "./phone/question.js";
import { drawResults, news } from "./phone/results.js";
import { LAST_SECONDS_MS, numberText, secondsText } from "./signs.js";

/** @type {Game<"quiz">} */
const game = openGame();
const joinButton = maybeById("join", HTMLButtonElement);
let shownScreen = "";

/** @param {View<"quiz">} view */
function render(view) {
  const { me, status, public: quiz } = view;
  const question = (status === "ACTIVE" && quiz.question) || null;
  const reveal = question && quiz.reveal;
  const told = news(view);
  document.body.classList.toggle("asking", Boolean(question));
  setText(
    "title",
    question ? t("Question %(number)s of %(total)s", { number: question.number, total: quiz.questions }) : view.title,
  );
  draw("side", [me?.team, me?.score, status], () =>
    me ? [teamTitle(me.team), status === "ACTIVE" && el("span.points", numberText(me.score))] : null,
  );
  // The demo starts itself, so a quiz with no host promises no signal from one.
  show("before", status === "WAITING_ACTIVE" && (view.starts_at || !quiz.autoplay));
  byId("stage").dataset.tone = told?.tone ?? "";
  const lines = Object.entries({ "big.appear": told?.big, headline: told?.headline, soft: told?.note });
  drawEach("news", told ? lines : [], ([look, text]) => el(`p.${look}`, text));
  draw("asked", [question, Boolean(reveal)], () => question && !reveal && askedParts(question));
  draw("key", [question, reveal, me?.given], () => question && reveal && keyParts(question, reveal, me?.given));
  show("key", reveal);
  drawResults(view);
  renderJoining(view);

  announce(spoken(view, told));
  // The start and the close of a question leave the page where the reader has it.
  const screen = question && !reveal ? `question ${question.number}` : `step ${quiz.step}`;
  if (shownScreen && screen !== shownScreen) scrollTo(0, 0);
  shownScreen = screen;
}

/**
 * What a screen reader says. The lobby's count is left out: it would speak at every arrival.
 * @param {View<"quiz">} view
 * @param {ReturnType<typeof news>} told
 */
function spoken({ public: { phase, question } }, told) {
  if (told) return [told.headline, phase !== "lobby" && told.note].filter(Boolean).join(". ");
  if (phase === "closed") return t("No more answers");
  return [phase === "open" && t("The clock is running."), question?.text].filter(Boolean).join(" ");
}

/** @param {View<"quiz">} view */
function renderJoining({ me, status, public: quiz }) {
  const isLive = status === "WAITING_ACTIVE" || status === "ACTIVE";
  show("joining", !me && isLive && (!game.login || (joinButton && quiz.may_join)));
  show("watching", !me && status !== "DEVELOP" && status !== "CANCELLED");
  if (maybeById("as-guest")) show("as-guest", quiz.takes_guests);
  if (!joinButton) return;
  show(joinButton, quiz.may_join);
  joinButton.disabled = game.outbox.waitingOf("join").length > 0;
}

/** @param {View<"quiz">} view */
function tick({ status, public: { phase, question, deadline } }) {
  const isTimed = status === "ACTIVE" && question && phase !== "answer";
  show("clock", isTimed);
  show("fuse", isTimed);
  if (!isTimed) return;
  const whole = question.time_s * 1000;
  const left = deadline ? game.left(deadline, "public") : phase === "reading" ? whole : 0;
  setText("clock", secondsText(left));
  byId("clock").classList.toggle("urgent", phase === "open" && left <= LAST_SECONDS_MS);
  byId("fuse").style.setProperty("--left", String(Math.min(1, Math.max(0, left / whole))));
}

joinButton?.addEventListener("click", () => game.send({ type: "join" }));
showStartCountdown(game);
retryFailedMedia(game.socket);
game.on("change", render);
game.on("tick", tick);
game.on("reply", (_, { error, putOff }) => putOff || showNotice("error", error?.message));
offerAnswering(game);
