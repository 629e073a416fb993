"""A shift's programme: its games, and the lines that the organiser typed, on the server's wall clock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from peewee import ModelSelect

from models import Game, ProgrammeLine, Shift
from runtime import zones
from runtime.games import by_staff
from scenarios.state import Status

MOST_LINES = 1000
MOST_GAMES = 1000
LONGEST_UNSAID = timedelta(hours=3)  # how long a line with no end is "now", if nothing follows it sooner


class Line(NamedTuple):
    day: date | None  # None: every day
    starts: time | None  # None: all day
    ends: time | None
    title: str


@dataclass(frozen=True, slots=True)
class Entry:
    starts: time | None
    ends: time | None
    title: str
    game: Game | None = None
    is_daily: bool = False
    state: Literal["past", "now", "next"] | None = None

    @property
    def hours(self) -> str:
        return hours_text(self.starts, self.ends)


class Day(NamedTuple):
    date: date
    entries: list[Entry]


def hours_text(starts: time | None, ends: time | None) -> str:
    return "–".join(each.isoformat("minutes") for each in (starts, ends) if each is not None)


def lines_of(shift: Shift) -> list[Line]:
    return list(map(_line, _rows(shift)))


def replace_lines(shift: Shift, lines: Sequence[Line]) -> None:
    """A line that bears the title of a game stands for that game. The caller holds the transaction."""
    games = {game.title.casefold(): game.id for game in _games(shift).where(Game.starts_at.is_null())}
    games |= {_title(row).casefold(): row.game_id for row in _rows(shift) if row.game_id}
    ProgrammeLine.delete().where(ProgrammeLine.shift == shift).execute()
    for line in lines:
        add_line(shift, line, games.get(line.title.casefold()))


def add_line(shift: Shift, line: Line, game: int | None = None) -> None:
    day, (starts, ends) = line.day and line.day.isoformat(), (_stored(line.starts), _stored(line.ends))
    ProgrammeLine.create(shift=shift, day=day, starts=starts, ends=ends, title=line.title, game=game)


def unplaced_games(shift: Shift) -> list[Game]:
    """Those still to be played that have neither a start time nor a line."""
    placed = ProgrammeLine.select(ProgrammeLine.game).where(
        ProgrammeLine.shift == shift, ProgrammeLine.game.is_null(False)
    )
    return list(_games(shift).where(Game.starts_at.is_null(), Game.status != Status.FINISHED, Game.id.not_in(placed)))


class Programme:
    """A draft appears by itself only `with_drafts`, or if the shift shows them. A line that was typed for it stays."""

    def __init__(self, shift: Shift, zone: str, now: int, *, with_drafts: bool = False) -> None:
        self._now = zones.to_local(now, zone).replace(tzinfo=None)
        self.today = self._now.date()
        self._entries: dict[date | None, list[Entry]] = defaultdict(list)
        games = {game.id: game for game in _games(shift)}
        timed = {
            game.id: zones.to_local(game.starts_at, zone)
            for game in games.values()
            if game.starts_at and (with_drafts or shift.programme_shows_drafts or game.status != Status.DEVELOP)
        }
        for row in _rows(shift):
            if row.game_id is None or (row.game_id in games and row.game_id not in timed):
                day, starts, ends, title = _line(row)
                self._entries[day].append(Entry(starts, ends, title, games.get(row.game_id or 0), day is None))
        for number, start in timed.items():
            self._entries[start.date()].append(Entry(start.time(), None, games[number].title, games[number]))
        self._dates = sorted(day for day in self._entries if day)

    @property
    def daily(self) -> list[Entry]:
        return _in_order(self._entries[None])

    @property
    def days(self) -> list[Day]:
        """The days that have something of their own, without the daily lines."""
        return [Day(day, _in_order(self._entries[day])) for day in self._dates]

    def on(self, day: date) -> Day:
        return Day(day, _in_order([*self._entries[None], *self._entries[day]]))

    def current(self) -> Day | None:
        """Today, with what is past, now and next marked. Once today is over, the next day that has anything."""
        today = _marked(self.on(self.today), self._now)
        if any(entry.state in ("now", "next") or entry.starts is None for entry in today.entries):
            return today
        coming = [self.today + timedelta(days=1)] if self.daily else [day for day in self._dates if day > self.today]
        return _marked(self.on(coming[0]), self._now) if coming else None


def _marked(day: Day, now: datetime) -> Day:
    starts = [None if each.starts is None else datetime.combine(day.date, each.starts) for each in day.entries]
    waiting = [start for entry, start in zip(day.entries, starts, strict=True) if start and not _has_begun(entry)]
    upcoming = min((start for start in waiting if start > now), default=None)

    def marked(entry: Entry, start: datetime | None) -> Entry:
        if start is None:
            return entry
        if entry.game and _has_begun(entry) and day.date == now.date():
            return replace(entry, state="now" if entry.game.status == Status.ACTIVE else "past")
        if start > now:
            return replace(entry, state="next" if start == upcoming else None)
        end = min([start + LONGEST_UNSAID, *(later for later in starts if later and later > start)])
        if entry.ends is not None:
            end = datetime.combine(day.date + timedelta(days=entry.ends < start.time()), entry.ends)
        return replace(entry, state="now" if now < end else "past")

    return Day(day.date, list(map(marked, day.entries, starts)))


def _has_begun(entry: Entry) -> bool:
    """A game knows better than the clock, unless it comes round every day, as daily marks do."""
    return bool(entry.game and not entry.is_daily and entry.game.status in (Status.ACTIVE, Status.FINISHED))


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.starts is not None, entry.starts or time()))


def _games(shift: Shift) -> "ModelSelect[Game]":
    games = Game.select().where(Game.shift == shift, Game.listed, ~Game.practice, Game.status != Status.CANCELLED)
    return games.where(by_staff()).order_by(Game.id).limit(MOST_GAMES)


def _rows(shift: Shift) -> "ModelSelect[ProgrammeLine]":
    rows = ProgrammeLine.select(ProgrammeLine, Game.id, Game.title).left_outer_join(Game)
    return rows.where(ProgrammeLine.shift == shift).order_by(ProgrammeLine.id)


def _title(row: ProgrammeLine) -> str:
    return str(row.game.title if row.game else row.title)


def _line(row: ProgrammeLine) -> Line:
    starts, ends = (time.fromisoformat(each) if each else None for each in (row.starts, row.ends))
    return Line(date.fromisoformat(row.day) if row.day else None, starts, ends, _title(row))


def _stored(moment: time | None) -> str | None:
    return None if moment is None else moment.isoformat("minutes")
