// The console's live board: where each team is, its time left, its phones and its last codes.
import { openBoard, order } from "../console/board.js";
import { byId, drawEach, el, icon, setText, show } from "../dom.js";
import { clockText, signed, t, timeOfDay, tn } from "../text.js";
import { acceptUrl, showAlerts } from "./alerts.js";
import { drawContact, watchContacts } from "./contacts.js";
import { describe } from "./verdicts.js";

const LAST_MINUTE_MS = 60_000;
const MOST_NAMED = 6;

const teams = (view) => view.staff?.teams ?? view.public.standings ?? [];
const game = openBoard((view) => teams(view).map(({ team }) => team));
const isOrganiser = game.view.role === "organiser";

function whereabouts(team) {
  if (team.cut_short) return t("Stopped at point %(step)s of %(steps)s", team);
  if (team.phase === "done") return t("Route done");
  const size = team.players?.length;
  if (!team.point) return size > MOST_NAMED ? tn("%(num)s player", "%(num)s players", size) : team.players?.join(", ");
  const phase = team.phase === "round" ? t("Found %(found)s of %(needed)s", team) : t("On the way");
  return `${team.step}/${team.steps} · ${team.point_title} · ${phase}`;
}

function pauseButton({ team, paused }) {
  const label = paused ? t("Resume “%(team)s”", { team }) : t("Pause “%(team)s”", { team });
  const onclick = () => order(game, { type: paused ? "resume" : "pause", team });
  const button = paused ? "button.button.primary" : "button.button.quiet";
  return el(button, { "aria-label": label, title: label, onclick }, icon(paused ? "play" : "pause"));
}

function teamLink({ id, team }) {
  const label = t("Time, codes and points of “%(team)s”", { team });
  const href = `${byId("board").dataset.team}&team=${id}`;
  return el("a.button.quiet", { href, "aria-label": label, title: label }, icon("sliders"));
}

function attemptBadge(attempt) {
  const { tone, text } = describe(attempt);
  const points = el("span", { "aria-hidden": "true" }, attempt.points ? ` ${signed(attempt.points)}` : "");
  const words = attempt.code ? [el("span.code", attempt.code), points, el("span.visually-hidden", text)] : text;
  return el(`span.badge.${tone}`, { title: `${attempt.by}: ${text}` }, words);
}

function teamLine(team) {
  return el(
    "li.board-team",
    el(team.place === 1 && team.score > 0 ? "span.place.first" : "span.place", team.place),
    el("div.who", el("strong", team.team), el("p.small", whereabouts(team))),
    el("span.number", String(team.score).replace("-", "−")),
    el(
      "div.controls",
      team.paused && !isOrganiser && el("span.badge.warning", t("Paused")),
      el("span.number.clock"),
      team.point && isOrganiser && pauseButton(team),
      team.id && isOrganiser && teamLink(team),
    ),
    el("div.row.codes.contact"),
    el("p.row.codes.sent", [...(team.attempts ?? [])].reverse().map(attemptBadge)),
  );
}

function wrongCodeLine(wrong) {
  const about = `${wrong.point_title} · ${timeOfDay(wrong.at, game.view.timezone)}`;
  if (!wrong.code) return el("li", el("div.grow", el("p", wrong.team), el("p.soft.small", about)));
  const words = el("div.grow", el("p.code", wrong.code), el("p.soft.small", `${wrong.team} · ${about}`));
  return el("li", el("a.whole", { href: acceptUrl(wrong), title: t("Accept a code") }, words, icon("next")));
}

game.on("change", (view) => {
  // A deadline slides during a pause, and must not redraw the line under the organiser's finger.
  const lines = teams(view).map((team) => ({ ...team, deadline: null }));
  drawEach("board", lines, teamLine);
  const wrong = view.staff?.wrong_codes ?? [];
  show("no-wrong-codes", !wrong.length);
  drawEach("wrong-codes", wrong, wrongCodeLine);
});
game.on("tick", (view) => {
  (view.staff?.teams ?? []).forEach((team, index) => {
    const line = byId("board").children[index];
    if (!line) return;
    const left = team.deadline && game.left(team.deadline, "staff", team.paused);
    const clock = line.querySelector(".clock");
    setText(clock, team.deadline && clockText(left));
    clock.classList.toggle("urgent", left <= LAST_MINUTE_MS);
    drawContact(line.querySelector(".contact"), team, game.now());
  });
});
showAlerts(game);
if (game.view.staff) watchContacts();
