// What the viewer must do next, and by when.
import { announce, byId, draw, el, icon, setText, show } from "../../dom.js";
import { showTimer } from "../../game-page.js";
import { t, timeOfDay } from "../../text.js";
import { isOwnTurn, taskText } from "../next-step.js";
import { aboutMatch } from "../reporting.js";
import { called, roomAddress, stateName, winnerText } from "../words.js";
import { lobbyAdvice } from "./lobby.js";
import { isOpposedByMaps } from "./series.js";

/** @import { Meeting, Task } from "../next-step.js" */
/** @import { Room, RoomPart } from "./page.js" */

const URGENT_MS = 20_000;
const BUTTON_BELOW_PX = 160;
/** Where a task is done, if not beside its headline. @type {Partial<Record<Task, string>>} */
const PLACES = { ban: "#veto-card", play: "#report-card" };

/**
 * What happens when the clock runs out, or what else the side should know.
 * @param {Api.MatchDetails} match
 * @param {Meeting} meeting
 * @param {Task} task
 */
function advice(match, { overdue, deadline, results }, task) {
  if (task === "answer" && isOpposedByMaps(match, results))
    return t("Your maps say otherwise, so it will not confirm itself. Report the rest, or call a moderator.");
  if (overdue && task === "ready") return t("Nobody was ready in time, so the moderators have been told.");
  if (overdue && task === "play")
    return t("The time has run out and the moderators have been told. You can still report.");
  /** @type {Partial<Record<Task, Shown>>} */
  const texts = {
    wait_opponent: t("Keep this page open: it calls you when there is something to do."),
    wait_earlier: t("Keep this page open: it calls you when there is something to do."),
    ready: deadline && t("If only your opponent is ready by then, they win without playing."),
    wait_ready: deadline && t("If they are not ready by then, you win without playing."),
    ban: t("If the time runs out, a map is banned for you at random."),
    play: deadline && t("A match with no report by then goes to the moderators."),
    answer: deadline && t("Unless it is opposed, it is confirmed by then."),
    wait_confirm: deadline && t("Unless it is opposed, it is confirmed by then."),
    wait_moderator: t("The reports differ. A moderator will decide, or you can change yours."),
  };
  return texts[task];
}

/**
 * @param {Api.MatchDetails} match
 * @param {string} [myName]
 */
function headline(match, myName) {
  const { meeting, winner, state } = match;
  if (state === "confirmed" && (winner || match.draw)) {
    if (!winner || !myName || !match.sides.includes(myName)) return winnerText(winner, match);
    return winner === myName ? t("You have won") : t("You have lost this match");
  }
  if (!meeting || meeting.step === "done" || state === "skipped") return stateName(match);
  if (meeting.next) return taskText(meeting.next.do);
  /** @type {Partial<Record<Meeting["step"], string>>} */
  const watched = {
    scheduled: taskText("wait_slot"),
    waiting: t("Waiting for the sides"),
    ready: t("Waiting for both sides to be ready"),
    ban: t("A map is being banned by %(name)s", { name: called(meeting.turn, match) }),
    play: t("The match is being played"),
  };
  return watched[meeting.step] ?? stateName(match);
}

/**
 * The steps that this tournament's matches go through.
 * @param {Meeting} meeting
 * @param {View<"tournament">["public"]["online"]} rules
 */
function progress({ step, pool, best_of }, rules) {
  const steps = [
    ["ready", rules?.ready_s && t("Readiness")],
    ["ban", pool.length > best_of && t("Maps")],
    ["play", t("Play the match")],
    ["reported", t("Result")],
  ].filter(([, label]) => label);
  const at = step === "done" ? steps.length : steps.findIndex(([name]) => name === step);
  return steps.map(([, label], index) =>
    el(index < at ? "li.passed" : "li", { "aria-current": index === at && "step" }, label),
  );
}

/**
 * The viewer's next match, once this one asks nothing of them.
 * @param {Api.MatchDetails} match
 * @param {View<"tournament">["me"]} me
 */
function ownNext({ id, meeting }, me) {
  const isIdle = !meeting?.next || ["done", "wait_earlier", "wait_confirm", "wait_moderator"].includes(meeting.next.do);
  return isIdle && me?.match?.id !== id ? me?.match : null;
}

/**
 * @param {Room} room
 * @param {Api.MatchDetails} match
 */
function actions({ game, link, order }, match) {
  const { meeting } = match;
  const { me, status, public: cup } = game.view;
  const button = (/** @type {string} */ label, /** @type {Command} */ command) =>
    el("button.button.primary.large", { onclick: () => order(command) }, icon("check"), label);
  const way = (/** @type {string} */ label, /** @type {string} */ href) =>
    el("a.button.primary.large", { href }, label, icon("next"));
  if (meeting?.may_ready) return button(t("We are ready"), { type: "ready", ...aboutMatch(match) });
  const theirs = meeting?.next?.do === "answer" && match.reports.find(({ side }) => side !== link.myName);
  if (theirs && match.stage === "battle") return way(t("Report the result"), "#report-card");
  if (theirs) {
    const { winner, score, draw, shootout } = theirs;
    return [
      el("p.notice", winnerText(winner, match, score, shootout)),
      button(t("That is right"), { type: "report", ...aboutMatch(match), winner, score, draw, shootout }),
      el("a.button", { href: "#report-card" }, t("Report another score")),
    ];
  }
  const onward = ownNext(match, me);
  if (onward) return way(t("Go to your next match"), roomAddress(link.id, onward.id));
  if (meeting?.next?.do !== "done") return null;
  const mayGoOn = status === "ACTIVE" && cup.layout === "table" && !me?.disqualified;
  return [
    el(
      "p",
      mayGoOn
        ? t("If you have another match, it will appear here.")
        : t("You have no matches left. Thanks for playing!"),
    ),
    way(t("To the tournament"), `/games/${link.id}`),
  ];
}

/** The middle of the screen is clear of the pinned notices and the dock. */
export function revealNextStep() {
  const { top, bottom } = byId("next").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) byId("next").scrollIntoView({ block: "center" });
}

/** @type {RoomPart} */
export function nextStep(room) {
  const { game, link } = room;
  /** @type {Api.MatchDetails | undefined} */
  let shown;
  let [deadline, leftWhenSent] = [0, 0];
  const watch = (/** @type {IntersectionObserverEntry[]} */ entries) =>
    byId("dock").classList.toggle("beside-step", entries[entries.length - 1].isIntersecting);
  new IntersectionObserver(watch, { rootMargin: `0px 0px -${BUTTON_BELOW_PX}px` }).observe(byId("task"));
  game.on("tick", ({ paused }) => {
    if (!deadline) return;
    for (const id of ["timer", "dock-timer"]) showTimer(id, paused ? leftWhenSent : deadline - game.now(), URGENT_MS);
  });
  return (match) => {
    const { meeting } = match;
    const { me, status, public: cup } = game.view;
    const task = meeting?.next?.do;
    const isFirst = !shown;
    // Its clock may be running already.
    const onward = ownNext(match, me)?.next;
    const due = (onward ?? meeting?.next ?? meeting)?.deadline ?? 0;
    if (match !== shown || due !== deadline) [shown, deadline, leftWhenSent] = [match, due, due - game.now()];
    const text = headline(match, link.myName);
    const later = onward && t("Your next match. %(task)s", { task: taskText(onward.do) });
    setText("task", text);
    setText("dock-task", later || text);
    byId("dock-next").setAttribute("href", (task && PLACES[task]) ?? "#next");
    announce([text, later].filter(Boolean).join(". "));
    byId("next").classList.toggle("own-turn", isOwnTurn(onward?.do ?? task));
    for (const id of ["clock", "dock-timer"]) show(id, due);
    const until = due && !game.view.paused && t("until %(time)s", { time: timeOfDay(due) });
    setText("until", until || null);
    const forStaff = meeting?.overdue && t("The time has run out, so the match is in the queue.");
    const advised = meeting && task ? [lobbyAdvice(room, match), advice(match, meeting, task)] : [forStaff];
    setText("advice", later || advised.filter(Boolean).join(" "));
    show("steps", meeting);
    draw("steps", meeting?.step, () => meeting && progress(meeting, cup.online));
    draw("next-actions", [task, meeting?.may_ready, match.sides, match.reports, me?.match?.id, status], () =>
      actions(room, match),
    );
    // Notices may have pushed it off a small screen, and missing it loses the match.
    if (isFirst && meeting?.may_ready) revealNextStep();
    game.emit("tick");
  };
}
