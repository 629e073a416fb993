// The console's live standings: where each team is, its time left and its last codes.
import { openBoard, order } from "../console/board.js";
import { byId, drawEach, el, icon, setText } from "../dom.js";
import { clockText, t } from "../text.js";
import { describe } from "./verdicts.js";

const standings = (view) => view.public.standings ?? [];
const game = openBoard((view) => standings(view).map(({ team }) => team));
const teams = (view) => view.staff?.teams ?? standings(view);

function whereabouts(team) {
  if (team.phase === "done") return t("Route done");
  if (!team.point) return "";
  const phase = team.phase === "round" ? t("Found %(found)s of %(needed)s", team) : t("On the way");
  return `${team.step}/${team.steps} · ${team.point_title} · ${phase}`;
}

function pauseButton({ team, paused }) {
  const label = paused ? t("Resume “%(team)s”", { team }) : t("Pause “%(team)s”", { team });
  const onclick = () => order(game, { type: paused ? "resume" : "pause", team });
  const button = paused ? "button.button.primary" : "button.button.quiet";
  return el(button, { "aria-label": label, title: label, onclick }, icon(paused ? "play" : "pause"));
}

function attemptBadge(attempt) {
  const { tone, text } = describe(attempt);
  return el(
    `span.badge.${tone}`,
    { title: `${attempt.by}: ${text}` },
    attempt.code ? `${attempt.code} · ${text}` : text,
  );
}

function teamLine(team) {
  return el(
    "li.board-team",
    el(team.place === 1 && team.score > 0 ? "span.place.first" : "span.place", team.place),
    el(
      "div",
      el("strong", team.team),
      el("p.soft.small", team.players && (team.players.join(", ") || t("Nobody yet"))),
    ),
    el("span.number", team.score),
    el(
      "div.row.progress",
      el("span.grow", whereabouts(team)),
      team.point && el("span.number.clock"),
      team.point && game.view.role === "organiser" && pauseButton(team),
    ),
    el("p.row.codes", [...(team.attempts ?? [])].reverse().map(attemptBadge)),
  );
}

// A deadline slides during a pause, and must not redraw the line under the organiser's finger.
game.on("change", (view) =>
  drawEach(
    "board",
    teams(view).map((team) => ({ ...team, deadline: null })),
    teamLine,
  ),
);
game.on("tick", (view) => {
  teams(view).forEach(({ deadline, paused }, index) => {
    const clock = byId("board").children[index]?.querySelector(".clock");
    if (clock && deadline) setText(clock, clockText(game.left(deadline, "staff", paused)));
  });
});
