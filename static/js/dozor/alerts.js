// What on the board waits for staff: calls for help, and wrong codes that several teams have sent.
import { order } from "../console/board.js";
import { all, byId, drawEach, el, icon, show } from "../dom.js";
import { refresh } from "../refresh.js";
import { signed, t, teamTitle, timeOfDay, tn } from "../text.js";
import { letIn, seeksPlace } from "./letting-in.js";
import { sayOutcome } from "./orders.js";

/**
 * @param {number} point
 * @param {string} code
 */
export const acceptUrl = (point, code) =>
  `${byId("board").dataset.accept}&${new URLSearchParams({ point: String(point), code })}`;

/**
 * @param {Game<"dozor">} game
 * @param {Api.DozorWaitingCall} call
 */
function callCard(game, call) {
  const answer = el("input", {
    required: true,
    maxlength: 300,
    "aria-label": t("Your answer"),
    placeholder: t("Your answer"),
  });
  /** @param {string} text */
  const send = (text) => order(game, { type: "answer_help", team: call.team, call: call.id, text });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(answer.value);
  };
  const open = () => {
    const line = game.view.staff?.teams?.find(({ team }) => team === call.team);
    if (line) letIn(game, line);
  };
  const about = [call.point_title, call.by, timeOfDay(call.at, game.view.timezone)].filter(Boolean).join(" · ");
  return el(
    "section.card.alert.call.stack.tight.appear",
    el("h2", icon("help"), " ", t("“%(team)s” asks for help", { team: teamTitle(call.team) })),
    Boolean(call.text) && el("p.written", call.text),
    el("p.soft.small", about),
    el(
      "form.composer",
      { onsubmit },
      answer,
      el("button.button.primary", t("Reply")),
      el(
        "button.button",
        { type: "button", onclick: () => send(t("We are coming to you")) },
        t("We are coming to you"),
      ),
      el("button.button.let-in", { type: "button", onclick: open, "data-team": call.team }, t("Let in")),
    ),
  );
}

/** @param {Api.DozorFix} fix */
function fixLabel({ code, points, instead_of: old }) {
  if (!old) return t("Accept “%(code)s” as a bonus", { code });
  return points < 0
    ? t("Count “%(code)s” as the trap “%(old)s”", { code, old })
    : t("Accept “%(code)s” as well as “%(old)s”", { code, old });
}

/**
 * @param {Game<"dozor">} game
 * @param {Api.DozorSuspect} suspect
 */
function suspectCard(game, suspect) {
  const { point, code, count, teams, fix, belongs_to: other } = suspect;
  const byTime = game.view.public.standings?.[0]?.time_s !== undefined;
  const accept = async () => {
    if (!fix || !(await order(game, fix))) return;
    sayOutcome(t("The code is accepted."), "success");
    refresh();
  };
  return el(
    "section.card.alert.suspect.stack.tight.appear",
    el("h2", tn("%(num)s team sent the same wrong code", "%(num)s teams sent the same wrong code", count)),
    el("p", code && [el("strong.code", code), " · "], suspect.point_title),
    other !== null && el("p", t("It is a code of “%(point)s”. The labels may have changed places.", { point: other })),
    el("p.soft.small", teams.map(teamTitle).join(", "), count > teams.length && "…"),
    fix && code
      ? el(
          "div.row",
          el("button.button.primary", { onclick: accept }, fixLabel(fix), !byTime && ` (${signed(fix.points)})`),
          el("a.button", { href: acceptUrl(point, code) }, t("See who gains")),
          el(
            "button.button",
            { onclick: () => order(game, { type: "dismiss_suspect", point, code }) },
            t("It is wrong"),
          ),
        )
      : el("p", t("The quest may have this code wrong. Tell the organiser.")),
  );
}

/** @param {Game<"dozor">} game */
export function showAlerts(game) {
  const { title } = document;
  game.on("change", ({ staff }) => {
    const { calls = [], suspects = [] } = staff ?? {};
    const waiting = calls.length + suspects.length;
    document.title = waiting ? `(${waiting}) ${title}` : title;
    show("alerts", waiting);
    drawEach("calls", calls, (call) => callCard(game, call));
    // Shown in place, since drawing the card again would clear an answer that is being typed.
    for (const button of all(byId("calls"), ".let-in", HTMLElement))
      show(button, seeksPlace(staff?.teams?.find(({ team }) => team === button.dataset.team)));
    drawEach("suspects", suspects, (suspect) => suspectCard(game, suspect));
  });
}
