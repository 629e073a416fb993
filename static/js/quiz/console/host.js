// The host's page: one button, and all that the host needs to see while pressing it.
import { openBoard, order } from "../../console/board.js";
import { byId, draw, el, setText, show } from "../../dom.js";
import { showTimer } from "../../game-page.js";
import { clockText, t, teamTitle } from "../../text.js";
import { onClicker, oneAtATime } from "../clicker.js";
import { offerGroups } from "./groups.js";
import { joinedAlone, offerGuests } from "./guests.js";
import { nextStep } from "./next-step.js";
import { scriptOf } from "./script.js";
import { toggleWithdrawal, withdrawalLabel } from "./withdrawing.js";

const URGENT_MS = 5000;
const MOST_NAMED = 30;
// A press that was meant for the step before must not land on the one that a clock has just brought.
const SETTLING_MS = 400;

/** @type {Game<"quiz">} */
const game = openBoard();
const showGroups = offerGroups(game);
let seen = { step: game.view.public.step, at: -SETTLING_MS };

const goOn = oneAtATime(async () => {
  const { command } = nextStep(game.view);
  if (command && performance.now() - seen.at >= SETTLING_MS) await order(game, command);
});

/** @param {View<"quiz">} view */
function render(view) {
  const { public: hall, staff } = view;
  if (!hall.phase || !staff?.questions) return;
  if (hall.step !== seen.step) seen = { step: hall.step, at: performance.now() };
  showStage(view.status, hall, staff);
  showHall(hall, staff);
  showControls(view, hall, staff);
  const line = staff.current && staff.questions[staff.current.number - 1];
  const isJudged = line?.type === "typed" && ["closed", "revealed"].includes(line.state) && line.groups.length > 0;
  show("judging", isJudged);
  if (line && isJudged) showGroups(line);
  showUpcoming(staff);
}

/**
 * At a round's end the answers come before the next question.
 * @param {Staff<"quiz">} staff
 */
function showUpcoming({ next, current, upcoming, questions }) {
  const toReveal = next?.does === "reveal" && next.question !== current?.number ? next.question : null;
  const question = toReveal ? questions[toReveal - 1].script : upcoming;
  const named = { number: question?.number ?? 0 };
  show("upcoming", question);
  setText(
    "upcoming-number",
    toReveal ? t("Next: the answer to question %(number)s", named) : t("Next: question %(number)s", named),
  );
  draw("upcoming-script", question, (each) => each && scriptOf(each));
}

/**
 * @param {View["status"]} status
 * @param {Public<"quiz">} hall
 * @param {Staff<"quiz">} staff
 */
function showStage(status, { phase, round, questions, sides, newcomers }, { current }) {
  const roundName = round && (round.title || t("Quiz round %(number)s", { number: round.number }));
  const place = current && t("Question %(number)s of %(count)s", { number: current.number, count: questions });
  setText("where", [roundName, place].filter(Boolean).join(" · "));
  setText("phase", current?.withdrawn ? t("Question withdrawn") : phaseName(phase, status));
  show("phase", status !== "CANCELLED");
  const lobby = phase === "lobby" && { sides, newcomers };
  draw("script", [current, lobby], () => {
    if (current) return scriptOf(current);
    return (
      lobby && [
        el("p.asked", t("In the game: %(count)s", { count: sides })),
        el("p.soft", newcomers.map(teamTitle).join(", ")),
      ]
    );
  });
}

/**
 * @param {Public<"quiz">["phase"]} phase
 * @param {View["status"]} status
 */
const phaseName = (phase, status) =>
  ({
    lobby: status === "ACTIVE" ? t("The hall waits for the first question") : t("The hall is gathering"),
    round: t("The hall sees the round’s title"),
    reading: t("Read it out"),
    open: t("The hall is answering"),
    closed: t("Answers are in"),
    answer: t("The answer is shown"),
    table: t("The hall sees the table"),
    podium: t("The hall sees the winners"),
  })[phase];

/**
 * @param {Public<"quiz">} hall
 * @param {Staff<"quiz">} staff
 */
function showHall({ phase, answered, sides: count, standings }, { sides, more_sides: more }) {
  const withPhones = sides.filter(({ phones, kind }) => phones || kind === "bot");
  const onPaper = sides.length - withPhones.length;
  const silent = withPhones.filter((side) => !side.answered).map(({ team }) => teamTitle(team));
  const names = silent.slice(0, MOST_NAMED).join(", ") + (silent.length > MOST_NAMED || more ? "…" : "");
  show("answering", phase === "open" && withPhones.length + more);
  setText("answered", t("Answered: %(answered)s of %(count)s", { answered, count }));
  Object.assign(byId("progress", HTMLProgressElement), { max: count || 1, value: answered });
  setText("silent", silent.length > 0 && t("No answer from: %(names)s", { names }));
  setText("on-paper", onPaper > 0 && t("With no phone: %(count)s", { count: onPaper }));
  show("table", standings.length);
  draw("standings", standings.slice(0, MOST_NAMED), (top) =>
    top.map(({ place, team, score }) =>
      el("li", el("span.place", place), el("span.grow", teamTitle(team)), el("span.number", score)),
    ),
  );
}

/**
 * @param {View<"quiz">} view
 * @param {Public<"quiz">} hall
 * @param {Staff<"quiz">} staff
 */
function showControls(view, { phase, autoplay, may_join: mayJoin }, { current, sides }) {
  const [{ label, command }, isRunning] = [nextStep(view), view.status === "ACTIVE" && !view.paused];
  setText("next-label", label);
  byId("next").toggleAttribute("disabled", !command);
  byId("next").classList.toggle("primary", phase !== "open" || view.paused);
  byId("pause").toggleAttribute("disabled", !isRunning);
  byId("show-table").toggleAttribute("disabled", !isRunning || !["closed", "answer"].includes(phase));
  byId("autoplay").toggleAttribute("disabled", !command);
  byId("autoplay").setAttribute("aria-pressed", String(autoplay));
  show("guests", mayJoin || sides.some(joinedAlone));
  show("withdraw", current);
  setText("withdraw", current && withdrawalLabel(current));
  show("afterwards", view.status === "FINISHED");
}

/** @param {View<"quiz">} view */
function tick({ public: { deadline, phase }, staff, paused }) {
  const { current, next } = staff ?? {};
  show("timer", current && (phase === "reading" || phase === "open"));
  if (current) showTimer("timer", deadline ? game.left(deadline, "public") : current.time_s * 1000, URGENT_MS);
  const wait = next?.deadline && phase !== "open" && clockText(game.left(next.deadline, "staff"));
  const notes = [
    next?.unjudged && t("Not judged, and so wrong: %(count)s", { count: next.unjudged }),
    untickedNote(staff),
    wait && t("By itself in %(time)s", { time: wait }),
  ];
  setText("next-note", paused ? t("Paused") : notes.filter(Boolean).join(" · "));
}

/**
 * Before the hall sees places: the last question, if no team on paper has a mark for it.
 * A team that has accounts is on paper too once it has been marked, or if no phone has answered all evening.
 * @param {View<"quiz">["staff"]} staff
 */
function untickedNote(staff) {
  if (!staff?.next || !["table", "podium"].includes(staff.next.does)) return null;
  const isSilent = staff.questions.every(({ answered }) => !answered);
  const onPaper = staff.sides.filter(
    ({ kind, phones, paper }) => kind === "team" && (!phones || isSilent || /[^.]/.test(paper)),
  );
  const last = staff.questions.filter(({ state, withdrawn }) => state === "revealed" && !withdrawn).pop();
  if (!last || !onPaper.length || onPaper.some(({ paper }) => paper[last.number - 1] !== ".")) return null;
  return t("No slips ticked for question %(number)s", { number: last.number });
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  next: goOn,
  pause: () => order(game, { type: "pause" }),
  "show-table": () => order(game, { type: "show_table" }),
  autoplay: () => order(game, { type: "autoplay", on: !game.view.public.autoplay }),
  guests: offerGuests(game),
  withdraw: () => game.view.staff?.current && toggleWithdrawal(game, game.view.staff.current),
};
for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);
onClicker(goOn);
game.on("change", render);
game.on("tick", tick);
