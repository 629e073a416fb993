// A team's calls for help and staff's answers, and what staff have changed in its score or route.
import { byId, drawEach, el, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { Outbox } from "../outbox.js";
import { signed, t, timeOfDay } from "../text.js";

const FRESH_MS = 3 * 60_000;

function callLine({ text, by, at, answer, queued }, zone) {
  const state = queued ? t("It will be sent by itself") : t("Waiting for an answer");
  return el(
    "li",
    el(
      "div.grow.stack.tight",
      el(
        "div",
        el("p.written", text || t("We need help")),
        !queued && el("p.soft.small", `${by} · ${timeOfDay(at, zone)}`),
      ),
      answer ? el("p.notice.written", answer.text) : el("p.notice.warning.small", state),
    ),
  );
}

function adjustmentLine({ reason, points, at, undone }, zone) {
  return el(
    "li.attempt",
    el("div.grow", el("p", el(undone ? "s" : "span", reason)), el("p.soft.small", timeOfDay(at, zone))),
    el(
      `span.badge.${undone ? "neutral" : points > 0 ? "success" : "failure"}`,
      undone ? t("Taken back") : signed(points),
    ),
  );
}

function droppedLine({ title, points, void: isVoid }) {
  const note = isVoid ? t("Withdrawn: its codes no longer count") : t("Taken off your route");
  return el(
    "li.attempt",
    el("div.grow", el("p", title ?? t("Point")), el("p.soft.small", note)),
    points !== 0 && el("span.badge.neutral", signed(points)),
  );
}

function showReply(command, { ok, error, putOff }) {
  if (putOff) return;
  showNotice("help-refusal", !ok && error.message);
  if (!ok && !byId("help-text").value) byId("help-text").value = command.text;
  byId("help-box").open = !ok;
}

export function offerHelp(game) {
  // Its own outbox: a call must not wait behind a code that a pause or the limit on guesses holds back.
  const outbox = new Outbox(game.socket, `help:${game.view.game}:${game.login}`, (command, reply) => {
    if (reply) showReply(command, reply);
    game.emit("change");
  });
  let shownAnswer = null;
  game.on("change", ({ me, status, timezone }) => {
    show("help", me && status !== "DEVELOP");
    const calls = [...(me?.calls ?? []), ...outbox.waiting.map(({ text }) => ({ text, queued: true }))].reverse();
    drawEach("calls", calls, (call) => callLine(call, timezone));
    const changes = [...(me?.dropped ?? []), ...(me?.adjustments ?? [])].reverse();
    show("changes-card", changes.length);
    drawEach("changes", changes, (each) => (each.reason ? adjustmentLine(each, timezone) : droppedLine(each)));
  });
  // The help card is below the hint, so a new answer is also shown at the top for a while.
  game.on("tick", ({ me }) => {
    const answer = me?.calls.filter((call) => call.answer).pop()?.answer;
    const text = answer && game.now() - answer.at < FRESH_MS ? t("Staff answered: %(text)s", answer) : null;
    if (text === shownAnswer) return;
    shownAnswer = text;
    showNotice("answer", text, "written");
  });
  byId("help-form").addEventListener("submit", (event) => {
    event.preventDefault();
    outbox.add({ game: game.view.game, type: "call_for_help", text: byId("help-text").value.trim() });
    byId("help-text").value = "";
  });
}
