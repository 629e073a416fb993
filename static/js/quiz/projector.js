// The hall quiz on the projector.
import { retryFailedMedia } from "../failed-media.js";
import { projectGame } from "../projector/game.js";
import { answerPicture } from "./show/answer.js";
import { keepHeading } from "./show/heading.js";
import { offerLead } from "./show/leading.js";
import { lobbyPicture, welcome } from "./show/lobby.js";
import { followMedia } from "./show/media.js";
import { accompany } from "./show/music.js";
import { questionPicture, roundPicture } from "./show/question.js";
import { moveRows, tablePicture } from "./show/table.js";

/** @typedef {import("../projector/game.js").Scene<"quiz">} Scene */
/** @typedef {import("../projector/feed.js").Feed<Scene>} Feed */

/** @param {Scene} scene */
function playing({ public: quiz }) {
  const { phase, round, question, reveal } = quiz;
  if (phase === "round" && round) return roundPicture(round, quiz.rounds);
  if (phase === "table") return tablePicture(quiz);
  if (question) return reveal ? answerPicture(question, reveal) : questionPicture(question);
  return lobbyPicture(quiz);
}

/**
 * A question stays as it is drawn from its reading to its close, so that its video plays on.
 * @param {Scene} scene
 */
function drawnFrom({ status, starts_at, rows, public: { phase, round, question, reveal, standings, sides, ...quiz } }) {
  if (status !== "ACTIVE" || phase === "lobby")
    return [status, starts_at, rows, quiz.newcomers, standings, sides, quiz.frozen];
  return phase === "table" ? [standings, sides] : [round, question, reveal];
}

/** @param {Feed} feed */
function afterDrawing({ gone, scene: { status, paused, public: quiz } }) {
  followMedia(!gone && status === "ACTIVE" && ["reading", "open"].includes(quiz.phase), paused);
  moveRows(quiz.step);
}

/** @param {Feed} feed */
function begin(feed) {
  accompany(feed);
  offerLead(feed);
  retryFailedMedia(feed.socket);
}

projectGame({
  waiting: ({ public: quiz }) => welcome(quiz),
  playing,
  drawnFrom,
  cues: { begin, beforeDrawing: keepHeading, afterDrawing },
});
