"""Who may put what into a cell."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scenarios.contract import Command, Decision
from scenarios.judged.cells import Cell, marker
from scenarios.judged.commands import Entry, Mark, MarkCells, Marking
from scenarios.judged.events import CellEvent, Corrected, Marked, SetAside
from scenarios.judged.play import Judge, Play
from scenarios.judged.values import hundredths, written
from scenarios.lifecycle import require_active, require_same_run
from scenarios.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal, Text
from scenarios.state import Game, Role, Status


def mark(game: Game[Play], command: Command, body: Mark, now: int) -> Decision:
    pen = _Pen(game, command, body, now, seen=body.seen)
    pen.require_open()
    event = pen.write(body)
    return Decision([event] if event else [], event.why if isinstance(event, SetAside) else "counted")


def mark_cells(game: Game[Play], command: Command, body: MarkCells, now: int) -> Decision:
    pen = _Pen(game, command, body, now)
    pen.require_open()
    events: dict[tuple[int, int], CellEvent | None] = {}  # a cell that is named twice gets its last value
    refused: dict[int, Refusal] = {}
    for index, entry in enumerate(body.cells):
        try:
            events[pen.seat_of(entry), entry.station] = pen.write(entry)
        except Refusal as refusal:
            refused[index] = refusal
    if refused:
        cells = [{"index": index, "code": refusal.code} for index, refusal in refused.items()]
        problems = [refusal.text for refusal in refused.values()]
        raise Invalid("bad_cells", Text("Some marks cannot be taken."), problems=problems, cells=cells)
    return Decision([event for event in events.values() if event], "counted")


@dataclass
class _Pen:
    """Writes cells for one sender."""

    game: Game[Play]
    command: Command
    body: Marking
    now: int
    seen: int | None = None

    @property
    def _by_organiser(self) -> bool:
        return self.command.actor.role is Role.ORGANISER

    @cached_property
    def _card(self) -> Judge | None:
        return self.game.play.judge_with(self.command.actor.account)

    @cached_property
    def _seats(self) -> dict[str, int]:
        return {side.called(self.command.login): side.seat for side in self.game.play.contest.sides}

    def require_open(self) -> None:
        if self.command.actor.role is Role.PLAYER and not self._card:
            raise Forbidden("not_a_judge", Text("Only judges and staff give marks."))
        require_same_run(self.game, self.body.run)
        # A phone that says what it saw may have waited for a signal, and its mark is kept for staff.
        if not (self.game.status is Status.FINISHED and (self._by_organiser or self.seen is not None)):
            require_active(self.game)

    def seat_of(self, entry: Entry) -> int:
        seat = self._seats.get(entry.team) if entry.side is None else entry.side
        if seat is None or seat not in self.game.play.sides:
            raise NotFound("unknown_team", Text("There is no team “%(team)s” in this game.", team=entry.team))
        return seat

    def write(self, entry: Entry) -> CellEvent | None:
        """None if the cell would stay as it is."""
        value, seat = self._value(entry), self.seat_of(entry)
        cell = self.game.play.cell(seat, entry.station)
        account = self.command.actor.account
        judge = self._card.number if self._card else self.body.judge
        fields = {"at": self.now, "station": entry.station, "seat": seat, "value": value, "by": account, "judge": judge}
        if self._by_organiser:
            return self._as_organiser(cell, fields | {"by_organiser": True, "reason": self.body.reason or None})
        fields["by_card"], whose = self._card is not None, marker(judge, account)
        if cell.last_word(whose) or self._has_missed_organiser(cell, judge):
            return SetAside.model_validate(fields | {"why": "overruled"})
        if self.game.status is Status.FINISHED:
            return SetAside.model_validate(fields | {"why": "late"})
        if not self._card and whose in cell.marks and cell.marks[whose].by != account:
            raise Forbidden("forbidden", Text("Only an organiser can change another judge’s mark."))
        return Marked.model_validate(fields)

    def _value(self, entry: Entry) -> int | None:
        stations, unit = self.game.play.contest.stations, self.game.play.contest.settings.unit
        if self._card and entry.station not in self._card.stations:
            raise Forbidden("other_station", Text("Your card is for another station."))
        if not 1 <= entry.station <= len(stations):
            raise unknown_station(entry.station)
        if entry.value is None:
            return None
        station, value = stations[entry.station - 1], hundredths(entry.value, unit)
        # Where judges' marks are added up, a correction stands for them all.
        is_sum = self.game.play.contest.settings.judges == "sum" and self.body.reason and self.body.judge is None
        judges = max(len(self.game.play.cell(self.seat_of(entry), entry.station).marks), 1)
        times = judges if is_sum and self._by_organiser else 1
        least, most = min(station.min, station.min * times), max(station.highest, station.highest * times)
        if not least <= value <= most:
            ends = {"least": written(least, unit), "most": written(most, unit)}
            raise Invalid("mark_out_of_range", Text("The mark must be from %(least)s to %(most)s.", **ends))
        return value

    def _has_missed_organiser(self, cell: Cell, judge: int | None) -> bool:
        """Whether an organiser has written this mark since the phone last saw the cell."""
        if self.seen is None:
            return False
        unseen = [change.event for change in cell.changes if change.number > self.seen and change.event.by_organiser]
        has_one_mark = self.game.play.contest.settings.judges == "last"
        return any(has_one_mark or isinstance(event, Corrected) or event.judge == judge for event in unseen)

    def _as_organiser(self, cell: Cell, fields: dict[str, Any]) -> CellEvent | None:
        of_judges, value, judge = self.game.play.contest.settings.judges, fields["value"], self.body.judge
        has_one_mark = of_judges == "last"
        if self.body.reason and (judge is None or has_one_mark):
            clears_marks = value is None and (has_one_mark or not cell.correction)
            return Corrected.model_validate(fields | {"clears_marks": clears_marks})
        if self.body.reason:
            return Marked.model_validate(fields)

        whose = marker(judge, fields["by"])
        is_whole_cell = has_one_mark or (judge is None and (cell.correction or value is None))
        if value == (cell.value(of_judges) if is_whole_cell else cell.mark_of(whose)):
            return None
        replaced = next(reversed(cell.marks.values()), None) if has_one_mark else cell.marks.get(whose)
        is_own = replaced.by == fields["by"] if replaced else value is not None
        if self.game.status is Status.FINISHED:
            raise Conflict("reason_needed", Text("The game is over, so a change of a mark needs a reason."))
        if not is_own or cell.last_word(whose):
            raise Conflict("reason_needed", Text("This cell already has a mark. Give a reason to change it."))
        return Marked.model_validate(fields)


def unknown_station(number: int) -> Refusal:
    return NotFound("unknown_station", Text("There is no station %(number)s in this game.", number=number))
