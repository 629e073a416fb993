// Tik-Tak-Boom on the projector.
import { el } from "../dom.js";
import { projectGame } from "../projector/game.js";
import { banner, guests, name, timer } from "../projector/parts.js";
import { clockText, t } from "../text.js";
import { answerTexts, describeEnding, describeSpecial } from "./words.js";

/** @import { Scene } from "../projector/game.js" */

/**
 * @param {Public<"boom">} quiz
 * @param {Api.BoomPlayer} player
 */
function seat(quiz, player) {
  const current = player.name === quiz.turn;
  const deadline = current && quiz.phase === "asking" && !quiz.penalties && quiz.deadline;
  return el(
    `li${current ? ".champion" : ""}${player.out ? ".out" : ""}`,
    name(player.name),
    deadline ? timer(deadline) : el("span.time", player.out ? t("Out") : clockText(player.clock_ms)),
    el(
      "span.misses",
      { "aria-label": t("Mistakes: %(count)s", { count: player.mistakes }) },
      "✕".repeat(player.mistakes),
    ),
  );
}

/** @param {Public<"boom">} quiz */
function question(quiz) {
  const special = describeSpecial(quiz);
  if (quiz.question)
    return [
      special && el("p.note", `${special.name}. ${special.rule}`),
      el("p.question", quiz.question.text),
      el(
        "ul.answers",
        answerTexts(quiz.question).map((answer) => el("li.tile", answer)),
      ),
    ];
  if (quiz.phase !== "judged" || !quiz.last?.text) return [banner(quiz.turn ?? "", special?.name)];
  const { text, chosen, solution } = quiz.last;
  return [
    el("p.question", text),
    el("ul.answers", chosen !== solution && el("li.tile.wrong", `✕ ${chosen}`), el("li.tile.right", `✓ ${solution}`)),
  ];
}

/** @param {Scene<"boom">} scene */
const playing = ({ public: quiz }) => [
  el("div.asked", question(quiz)),
  el(
    "ul.seats",
    quiz.players.map((player) => seat(quiz, player)),
  ),
  el("p.note", t("Right answers: %(right)s of %(target)s", { right: quiz.right, target: quiz.settings.target })),
];

projectGame({
  waiting: ({ public: quiz }) => guests(quiz.players.map((player) => player.name)),
  playing,
  ending({ public: quiz }) {
    const { title, names, note } = describeEnding(quiz);
    return banner(quiz.shared_device && names ? names : title, note);
  },
  // After a quiz that all have lost, nobody is second.
  places: ({ public: quiz, rows }) =>
    quiz.frozen || quiz.winners.length ? rows : rows.map((row) => row && { ...row, place: "—" }),
});
