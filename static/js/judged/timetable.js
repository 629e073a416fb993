// Where a rotation stands. Pages work it out from the clock, so that it goes on with no signal.
import { t } from "../text.js";

/**
 * While teams walk, `turn` is the one that they walk to. Null before the start and after the last turn.
 * @param {Api.JudgedTimetable | null | undefined} timetable
 * @param {(instant: number) => number} left The time until an instant of the view.
 * @returns {{ turn: number, turns: number, walking: boolean, endsAt: number } | null}
 */
export function phaseOf(timetable, left) {
  if (!timetable || timetable.began_at === null) return null;
  const { began_at: began, station_s, walk_s, turns } = timetable;
  const turnMs = (station_s + walk_s) * 1000;
  const elapsed = Math.max(0, -left(began));
  const present = Math.floor(elapsed / turnMs);
  const walking = elapsed % turnMs >= station_s * 1000;
  const turn = present + Number(walking);
  return turn < turns
    ? { turn, turns, walking, endsAt: began + turn * turnMs + (walking ? 0 : station_s * 1000) }
    : null;
}

/** @param {NonNullable<ReturnType<typeof phaseOf>>} phase */
export function phaseText({ turn, turns, walking }) {
  const values = { turn: turn + 1, turns };
  return walking ? t("Walking to stop %(turn)s of %(turns)s", values) : t("Stop %(turn)s of %(turns)s", values);
}
