"""A contest with its sides' names and its rotation's times, as previews and printouts show it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from flask_babel import format_decimal, gettext

from console.shifts.overview import roster_of
from models import Account, Game, Shift
from runtime.kinds.judged.authored import contest_of
from runtime.services import services
from runtime.web.language import duration, local_time
from runtime.web.titles import team_title
from scenarios.judged import rotation
from scenarios.judged.contest import Contest, Station
from scenarios.judged.values import number, written
from scenarios.state import Status


class Named(NamedTuple):
    seat: int
    name: str
    note: str  # whose act it is, or a person's team


class Visit(NamedTuple):
    turn: int | None  # from 0. Free routes have none
    station: int  # from 1, or REST
    side: Named


@dataclass(frozen=True)
class Timetable:
    contest: Contest
    plan: rotation.Plan
    begins_at: int | None
    zone: str
    shift: Shift | None = None

    @cached_property
    def sides(self) -> list[Named]:
        alone = [side.seat for side in self.contest.sides if not side.name]
        names = {each.id: each.name for each in Account.select().where(Account.id.in_(alone))}
        roster = roster_of(self.shift) if self.shift and alone else []
        teams = {person.account.id: team_title(person.team) for person in roster}

        def alone_named(seat: int) -> Named:
            return Named(seat, names.get(seat) or services().logins(seat), teams.get(seat, ""))

        return [
            Named(side.seat, team_title(side.name), team_title(side.team_name or "") if side.title else "")
            if side.name
            else alone_named(side.seat)
            for side in self.contest.sides
        ]

    @cached_property
    def starts(self) -> list[str]:
        """Of each turn. With no start time, these are minutes since the start."""
        return [self._time(self._turn_s * turn) for turn in range(rotation.turns_in(self.plan))]

    @cached_property
    def spans(self) -> list[str]:
        length = self.contest.settings.station_s
        spans = [f"{start}–{self._time(self._turn_s * turn + length)}" for turn, start in enumerate(self.starts)]
        return spans if self.begins_at else [gettext("%(span)s min", span=span) for span in spans]

    @property
    def summary(self) -> str:
        length_s = self._turn_s * len(self.starts) - self.contest.settings.walk_s
        values = {"turns": len(self.starts), "minutes": -(-length_s // 60)}
        if not self.begins_at:
            return str(gettext("Turns: %(turns)s. In all: %(minutes)s min.", **values))
        return str(
            gettext("Turns: %(turns)s. In all: %(minutes)s min, until %(end)s.", end=self._time(length_s), **values)
        )

    @cached_property
    def _present(self) -> Counter[tuple[int, int]]:
        return Counter(place for route in self.plan.values() for place in enumerate(route) if place[1])

    @property
    def has_sharing(self) -> bool:
        return max(self._present.values(), default=0) > 1

    def is_shared(self, turn: int, station: int) -> bool:
        return self._present[turn, station] > 1

    def route(self, side: Named) -> list[Visit]:
        if not self.plan:
            return [Visit(None, station + 1, side) for station in range(len(self.contest.stations))]
        return [Visit(turn, station, side) for turn, station in enumerate(self.plan[side.seat])]

    def arrivals(self, station: int) -> list[Visit]:
        if not self.plan:
            return [Visit(None, station, side) for side in self.sides]
        sides = {side.seat: side for side in self.sides}
        return [Visit(turn, station, sides[seat]) for turn, seat in rotation.visits(self.plan, station)]

    def marks_at(self, station: Station) -> str:
        """Its range, if it has an upper end."""
        if station.max is None:
            return ""
        least, most = (
            written(end, "time") if self.contest.settings.unit == "time" else format_decimal(number(end))
            for end in (station.min, station.max)
        )
        return f"{least}…{most}" if station.min < 0 else f"{least}–{most}"

    @staticmethod
    def weight_of(station: Station) -> str:
        """Nothing for the usual one."""
        return "" if number(station.weight) == 1 else f"×{format_decimal(number(station.weight))}"

    @property
    def _turn_s(self) -> int:
        return rotation.turn_ms(self.contest.settings) // 1000

    def _time(self, after_s: int) -> str:
        if self.begins_at:
            return local_time(self.begins_at + after_s * 1000, self.zone, "HH:mm", bare=True)
        return duration(after_s) if after_s % 60 else str(after_s // 60)


def timetable_of(game: Game) -> Timetable:
    """A draft's as it would be announced. A running game's keeps the routes that it has given out."""
    if game.status == Status.DEVELOP or game.suspended_at:
        contest = contest_of(game)
        return Timetable(contest, rotation.planned(contest), game.starts_at, game.timezone, game.shift)
    with services().engine.reading(game.id) as replica:
        play = replica.game.play
        return Timetable(play.contest, play.plan, play.began_at or game.starts_at, game.timezone, game.shift)
