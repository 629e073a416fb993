// Where a rotation stands. Pages work it out from the clock, so that it goes on with no signal.

/**
 * While teams walk, `turn` is the one that they walk to. Null before the start and after the last turn.
 * @param {Api.JudgedTimetable | null | undefined} timetable
 * @param {(instant: number) => number} left The time until an instant of the view.
 * @returns {{ turn: number, walking: boolean, endsAt: number } | null}
 */
export function phaseOf(timetable, left) {
  if (!timetable || timetable.began_at === null) return null;
  const { began_at: began, station_s, walk_s, turns } = timetable;
  const turnMs = (station_s + walk_s) * 1000;
  const elapsed = Math.max(0, -left(began));
  const present = Math.floor(elapsed / turnMs);
  const walking = elapsed % turnMs >= station_s * 1000;
  const turn = present + Number(walking);
  return turn < turns ? { turn, walking, endsAt: began + turn * turnMs + (walking ? 0 : station_s * 1000) } : null;
}
