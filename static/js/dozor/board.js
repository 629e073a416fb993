// The console's live board: where each team is, its time left, its phones and its last codes.
import { openBoard, order } from "../console/board.js";
import { byId, drawEach, el, icon, one, setText, show } from "../dom.js";
import { clockText, t, teamTitle, timeOfDay, tn } from "../text.js";
import { acceptUrl, showAlerts } from "./alerts.js";
import { drawContact, watchContacts } from "./contacts.js";
import { letInButton, seeksPlace } from "./letting-in.js";
import { showRollCall } from "./roll-call.js";
import { clockOf, signedTime, timeText, wholeSeconds } from "./times.js";
import { describe, worthOf } from "./verdicts.js";

/**
 * Staff who play in the quest get only the public standings.
 * @typedef {Api.DozorBoardLine | (Api.DozorStanding & Omit<Without<Api.DozorBoardLine>, keyof Api.DozorStanding>)} Line
 */

const LAST_MINUTE_MS = 60_000;
const MOST_NAMED = 6;

/**
 * @param {View<"dozor">} view
 * @returns {Line[]}
 */
const teams = (view) => view.staff?.teams ?? view.public.standings ?? [];
/** @type {Game<"dozor">} */
const game = openBoard((view) => teams(view).flatMap(({ team }) => team ?? []));
const isOrganiser = game.view.role === "organiser";

/** @param {Api.DozorBoardLine} team */
function whereabouts(team) {
  if (team.disqualified) return t("Disqualified: %(reason)s", { reason: team.disqualified });
  if (team.away) return t("Phone not back");
  if (team.free && team.phase === "round")
    return `${team.step}/${team.steps} · ${t("Found %(found)s of %(needed)s", team)}`;
  if (team.free && team.phase === "done") return t("Solved: %(step)s of %(steps)s", team);
  if (team.cut_short) return t("Stopped at point %(step)s of %(steps)s", team);
  if (team.phase === "done") return t("Route done");
  const size = team.players.length;
  if (!team.point) return size > MOST_NAMED ? tn("%(num)s player", "%(num)s players", size) : team.players.join(", ");
  const phase = team.phase === "round" ? t("Found %(found)s of %(needed)s", team) : t("On the way");
  return `${team.step}/${team.steps} · ${team.point_title} · ${phase.replace(/ /g, "\u00a0")}`; // it wraps whole
}

/** @param {Api.DozorBoardLine} team */
function pauseButton({ team, paused }) {
  const named = { team: teamTitle(team) };
  const label = paused ? t("Resume “%(team)s”", named) : t("Pause “%(team)s”", named);
  const onclick = () => order(game, { type: paused ? "resume" : "pause", team });
  const button = paused ? "button.button.primary" : "button.button.quiet";
  return el(button, { "aria-label": label, title: label, onclick }, icon(paused ? "play" : "pause"));
}

/** @param {Line} team */
function result({ score, solved, time_s: time }) {
  if (time === undefined) return el("span.number", String(score).replace("-", "−"));
  const count = el("span.badge.neutral", { title: t("Solved: %(solved)s", { solved }) }, solved);
  return el("span.number.timed", count, " ", timeText(time));
}

/** @param {Api.DozorBoardLine} team */
function teamLink({ id, team }) {
  const label = t("Time, codes and points of “%(team)s”", { team: teamTitle(team) });
  const href = `${byId("board").dataset.team}&team=${id}`;
  return el("a.button.quiet", { href, "aria-label": label, title: label }, icon("sliders"));
}

/** @param {Api.DozorAttempt} attempt */
function attemptBadge(attempt) {
  const { tone, text } = describe(attempt);
  const worth = worthOf(attempt);
  const points = el("span", { "aria-hidden": "true" }, worth ? ` ${worth}` : "");
  const words = attempt.code ? [el("span.code", attempt.code), points, el("span.visually-hidden", text)] : text;
  const title = `${attempt.by}: ${text}${attempt.waited ? ` · ${t("no signal")}` : ""}`;
  const mark = attempt.waited && [icon("clock"), el("span.visually-hidden", t("no signal")), " "];
  return el(`span.badge.${tone}`, { title }, mark, words);
}

/** @param {Line} team */
function waitedBadge({ id, waited }) {
  const words = t("Typed with no signal: %(count)s", { count: waited });
  const href = `${byId("board").dataset.team}&team=${id}`;
  const [tag, role] = isOrganiser ? ["a", { href }] : ["span", { role: "img" }];
  return el(`${tag}.badge.warning.waited`, { ...role, title: words, "aria-label": words }, icon("clock"), " ", waited);
}

/** @param {Line} team */
function teamLine(team) {
  return el(
    "li.board-team",
    el(team.place === 1 && (team.solved ?? team.score ?? 0) > 0 ? "span.place.first" : "span.place", team.place),
    el(
      "div.who",
      { title: team.phase && `${teamTitle(team.team)} · ${whereabouts(team)}` },
      el("strong", teamTitle(team.team ?? "")),
      el("p.small", team.phase && whereabouts(team)),
    ),
    result(team),
    el(
      "div.controls",
      team.paused && !isOrganiser && el("span.badge.warning", t("Paused")),
      Boolean(team.waited) && waitedBadge(team),
      el("span.number.clock", { hidden: Boolean(team.disqualified) }),
      team.phase && seeksPlace(team) && letInButton(game, team),
      (team.point || team.phase === "round") && isOrganiser && !team.disqualified && pauseButton(team),
      team.id && isOrganiser && teamLink(team),
    ),
    el("div.row.codes.contact"),
    el("p.row.codes.sent", [...(team.attempts ?? [])].reverse().map(attemptBadge)),
  );
}

/** @param {Api.DozorWrongCode} wrong */
function wrongCodeLine(wrong) {
  const about = [wrong.point_title, timeOfDay(wrong.at, game.view.timezone)].filter(Boolean).join(" · ");
  if (!wrong.code) return el("li", el("div.grow", el("p", teamTitle(wrong.team)), el("p.soft.small", about)));
  const words = el("div.grow", el("p.code", wrong.code), el("p.soft.small", `${teamTitle(wrong.team)} · ${about}`));
  return el(
    "li",
    el("a.whole", { href: acceptUrl(wrong.point, wrong.code), title: t("Accept a code") }, words, icon("next")),
  );
}

game.on("change", (view) => {
  // A deadline slides during a pause, and must not redraw the line under the organiser's finger.
  const lines = teams(view).map((team) => (team.phase ? { ...team, deadline: null, began_at: null } : team));
  const byTime = lines[0]?.time_s !== undefined;
  byId("board").classList.toggle("by-time", byTime);
  show("no-teams", !lines.length && view.status === "WAITING_ACTIVE");
  show("board-key", byTime && view.staff && view.status === "ACTIVE");
  drawEach("board", lines, teamLine);
  const wrong = view.staff?.wrong_codes ?? [];
  show("no-wrong-codes", !wrong.length);
  drawEach("wrong-codes", wrong, wrongCodeLine);
});
game.on("tick", (view) => {
  (view.staff?.teams ?? []).forEach((team, index) => {
    const line = byId("board").children[index];
    if (!line) return;
    const left = team.deadline === null ? null : game.left(team.deadline, "staff", team.paused);
    const clock = one(line, ".clock", Element);
    const spent = team.began_at && signedTime(wholeSeconds(clockOf(game, "staff", team.paused) - team.began_at));
    setText(clock, left === null ? spent : clockText(left));
    clock.classList.toggle("urgent", left !== null && left <= LAST_MINUTE_MS);
    drawContact(one(line, ".contact", Element), team, game.now());
  });
});
showAlerts(game);
showRollCall(game);
if (game.view.staff) watchContacts();
