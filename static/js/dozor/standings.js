// The standings, and the team's own result once its route or the quest is over.
import { byId, drawEach, el, setText, show } from "../dom.js";
import { formatInstant, t, teamTitle, timeOfDay, tn } from "../text.js";
import { timeText } from "./times.js";

/** @param {View<"dozor">} view */
function renderEnding({ me, status, public: { standings = [], tie_breaks = [], frozen, waiting_for_phones: wait } }) {
  const own = standings.find(({ team }) => team === me?.team);
  const finished = status === "FINISHED";
  const winners = standings.filter(({ place }) => place === 1).map(({ team }) => teamTitle(team ?? ""));
  setText(
    "ending-title",
    finished ? t("The quest is over") : me?.free ? t("Your team has finished") : t("Your route is done"),
  );
  const place = frozen ? t("The results are coming") : own ? t("Place %(place)s", own) : winners.join(", ");
  setText("ending-place", finished && !me?.disqualified ? place : me && teamTitle(me.team));
  byId("ending-place").classList.toggle("withheld", finished && Boolean(frozen));
  show("ending-tie", finished && !me?.time && tie_breaks.some(({ team }) => team === me?.team));
  const score = me?.time
    ? `${t("Solved: %(solved)s", me.time)} · ${timeText(me.time.total_s)}`
    : me && tn("%(score)s point", "%(score)s points", Math.abs(me.score), me);
  const waiting = wait ? t("The results are coming") : t("The other teams are still playing.");
  setText(
    "ending-note",
    me ? (finished ? `${teamTitle(me.team)} · ${score}` : `${score}. ${waiting}`) : !frozen && t("First place"),
  );
}

/**
 * Why a team stands above or below another with the same result.
 * @param {Api.DozorTieBreak | undefined} split
 * @param {string} zone
 * @param {boolean} timed
 */
function tieNote(split, zone, timed) {
  if (!split) return null;
  const at = split.last_gain_at;
  if (at === null) return t("No code has scored");
  const time = formatInstant(at, zone, { hour: "2-digit", minute: "2-digit", second: "2-digit" });
  return timed ? t("Last point solved at %(time)s", { time }) : t("Last scoring code at %(time)s", { time });
}

/** @param {Api.DozorStanding} row */
function result({ score, solved = 0, time_s: time }) {
  if (time === undefined) return el("span.number", String(score).replace("-", "−"));
  return el("div.result", el("p.number", timeText(time)), el("p.soft.small.tie", t("Solved: %(solved)s", { solved })));
}

/** @param {View<"dozor">} view */
function renderStandings({ me, status, timezone, public: { standings = [], tie_breaks = [], frozen } }) {
  const started = ["ACTIVE", "FINISHED"].includes(status);
  show("standings-card", standings.length && status !== "CANCELLED");
  const asOf = frozen && t("Standings as of %(time)s", { time: timeOfDay(frozen.at, timezone) });
  setText("standings-title", asOf || (started ? t("Standings") : t("Teams")));
  show("frozen-note", frozen);
  const splits = new Map(tie_breaks.map((split) => [split.team, split]));
  const timed = standings[0]?.time_s !== undefined;
  const rows = standings.map((row) => {
    const barred = row.disqualified && t("Disqualified: %(reason)s", { reason: row.disqualified });
    const note = barred || tieNote(splits.get(row.team ?? ""), timezone, timed);
    return { ...row, started, own: row.team === me?.team, note };
  });
  show("tie-rule", splits.size && !timed);
  show("time-rule", started && timed);
  drawEach("standings", rows, ({ place, own, note, ...row }) =>
    el(
      own ? "li.own-team" : "li",
      started && el(place === 1 && (row.solved ?? row.score ?? 0) > 0 ? "span.place.first" : "span.place", place),
      el(
        "div.grow",
        teamTitle(row.team ?? ""),
        own && [" ", el("span.badge", t("You"))],
        note && el("p.soft.small.tie", note),
      ),
      started && result({ place, ...row }),
    ),
  );
}

/** @param {Game<"dozor">} game */
export function showStandings(game) {
  game.on("change", renderEnding);
  game.on("change", renderStandings);
}
