// Each game's own picture: `waiting` before the start, `playing` while it runs, and `ending` above its places.
import { describeEnding, describeSpecial } from "../boom/words.js";
import { el } from "../dom.js";
import { clockText, t, tn } from "../text.js";
import { cupInPlay } from "./cup.js";
import { banner, guests, name, table, timer } from "./parts.js";

const dozor = {
  waiting: ({ public: { standings } }) => guests(standings.map(({ team }) => team)),
  playing: ({ rows, more }) => table(rows, { more }),
};

const knockout = {
  waiting: ({ public: show }) => [
    el("p.note", t("Taking part: %(count)s", { count: show.joined })),
    show.prize ? el("p.note", t("Prize: %(prize)s", show)) : null,
  ],
  playing({ public: show }) {
    const phase = { hiding: t("Hiding"), guessing: t("Guessing"), break: t("A break") }[show.phase];
    const side = (each) =>
      el(each.won ? "div.half.champion" : "div.half", el("span.rank", each.choice ?? "?"), name(each.name));
    return [
      banner(
        [t("Round %(round)s", show), phase].filter(Boolean).join(" · "),
        tn("%(num)s player is still in", "%(num)s players are still in", show.players_left),
      ),
      el(
        "ul.flowing.bouts",
        show.pairs.map(({ sides }) => el("li", sides.map(side))),
      ),
    ];
  },
  ending: ({ public: show }) => (show.winner && show.prize ? el("p.note", t("Prize: %(prize)s", show)) : null),
};

function seat(quiz, player) {
  const current = player.name === quiz.turn;
  const running = current && quiz.phase === "asking" && !quiz.penalties;
  return el(
    `li${current ? ".champion" : ""}${player.out ? ".out" : ""}`,
    name(player.name),
    running ? timer(quiz.deadline) : el("span.time", player.out ? t("Out") : clockText(player.clock_ms)),
    el(
      "span.misses",
      { "aria-label": t("Mistakes: %(count)s", { count: player.mistakes }) },
      "✕".repeat(player.mistakes),
    ),
  );
}

function question(quiz) {
  const special = describeSpecial(quiz);
  if (quiz.question)
    return [
      special && el("p.note", `${special.name}. ${special.rule}`),
      el("p.question", quiz.question.text),
      el(
        "ul.answers",
        quiz.question.answers.map((answer) => el("li", answer)),
      ),
    ];
  if (quiz.phase !== "judged" || !quiz.last?.text) return [banner(quiz.turn ?? "", special?.name)];
  const { text, chosen, solution } = quiz.last;
  return [
    el("p.question", text),
    el("ul.answers", chosen !== solution && el("li.wrong", `✕ ${chosen}`), el("li.right", `✓ ${solution}`)),
  ];
}

const boom = {
  waiting: ({ public: quiz }) => guests(quiz.players.map((player) => player.name)),
  playing: ({ public: quiz }) => [
    el("div.asked", question(quiz)),
    el(
      "ul.seats",
      quiz.players.map((player) => seat(quiz, player)),
    ),
    el("p.note", t("Right answers: %(right)s of %(target)s", { right: quiz.right, target: quiz.settings.target })),
  ],
  ending({ public: quiz }) {
    const { title, names, note } = describeEnding(quiz);
    return banner(quiz.shared_device && names ? names : title, note);
  },
};

const duel = {
  waiting: () => [],
  playing: ({ public: shared }) => [
    banner(t("Turn %(turn)s of %(turns)s", shared)),
    el(
      "ul.seats",
      shared.players.map((player) => el("li", el("span.tally", player.turns_won), name(player.name))),
    ),
  ],
};

const tournament = {
  waiting: ({ public: cup }) =>
    guests(
      cup.entrants.map((each) => each.name),
      cup.entrant_count - cup.entrants.length,
    ),
  playing: cupInPlay,
};

export const PICTURES = { dozor, knockout, boom, duel, tournament };
