"""A season's table, added up from the stored places, so that a correction shows at once."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from peewee import ModelSelect, fn

from models import Game, Season, SeasonEntry, Side
from runtime.accounts.names import ERASED_MARK, login_key
from runtime.database.transactions import LARGEST_ID
from runtime.engine.engine import Engine
from runtime.kinds.tournament.league.contenders import Contender, Seat, champions_of, contenders_at, contenders_named
from runtime.kinds.tournament.league.rows import placed_sides
from runtime.tally import Line, table
from scenarios.personal import GONE
from scenarios.refusals import Conflict, NotFound, Text
from scenarios.state import Status
from scenarios.tournament.listed import spelling

MOST_IN_SEASON = 100
# In steps, as a bracket shares its places: 1, 2, 3–4, 5–8 and 9–16.
USUAL_SEASON_POINTS = (100, 70, 50, 40, *[25] * 4, *[10] * 8)


@dataclass(frozen=True)
class SeasonTable:
    counted: list[Game]  # the finished ones, oldest first: a line has an award for each
    to_come: list[Game]
    lines: list[Line[Contender]]

    @cached_property
    def champions(self) -> dict[int, Contender]:
        return champions_of([game.id for game in self.counted])


def find_season(season_id: int) -> Season:
    season: Season | None = Season.get_or_none(Season.id == season_id) if 0 < season_id <= LARGEST_ID else None
    if season is None:
        raise NotFound("season_not_found", Text("There is no such season."))
    return season


def newest_first() -> "ModelSelect[Season]":
    return Season.select().order_by(Season.id.desc())


def current_season() -> Season | None:
    """The one whose tournament finished last, so that next season's empty table does not take its place early."""
    played = Season.select().join(SeasonEntry).join(Game).where(Game.status == Status.FINISHED, ~Game.roster_only)
    season: Season | None = played.order_by(Game.finished_at.desc()).first() or newest_first().first()
    return season


def season_of(game: Game) -> Season | None:
    season: Season | None = Season.select().join(SeasonEntry).where(SeasonEntry.game == game.id).first()
    return season


def games_in(season: Season) -> "ModelSelect[Game]":
    when = fn.COALESCE(Game.starts_at, Game.finished_at, Game.created_at)
    return Game.select().join(SeasonEntry).where(SeasonEntry.season == season).order_by(when, Game.id)


def put_in(season: Season | None, game_id: int) -> None:
    """A tournament is in one season at most. The caller holds the transaction."""
    SeasonEntry.delete().where(SeasonEntry.game == game_id).execute()
    if season is not None:
        require_room_in(season)
        SeasonEntry.create(season=season, game=game_id)


def has_room(season: Season) -> bool:
    return bool(games_in(season).count() < MOST_IN_SEASON)


def require_room_in(season: Season) -> None:
    if not has_room(season):
        text = Text("A season holds at most %(limit)s tournaments. Begin a new one.", limit=MOST_IN_SEASON)
        raise Conflict("season_full", text)


def table_of(season: Season) -> SeasonTable:
    games = list(_public_games(season))
    counted, lines, at_seat = _added_up(season, games)
    to_come = [game for game in games if game not in counted and game.status != Status.FINISHED]
    return SeasonTable(counted, to_come, _named(lines, at_seat))


class Leaders:
    """The top of a table, for a page that every visitor asks for again and again.

    It is added up afresh when one of its tournaments changes. Names are not kept, so a new or erased one shows at once.
    """

    def __init__(self, engine: Engine, count: int) -> None:
        self._engine, self._count = engine, count
        self._kept: tuple[object, list[Line[Seat]]] = (None, [])

    def of(self, season: Season) -> list[Line[Contender]]:
        finished = _public_games(season).where(Game.status == Status.FINISHED)
        version = (season.place_points, list(finished.select(Game.id, Game.seq).tuples()))
        kept_version, lines = self._kept
        if kept_version != version:
            lines = [line for line in _added_up(season, list(finished))[1][: self._count] if line.total]
            self._kept = (version, lines)
        return _named(lines, contenders_at(self._engine, [line.who for line in lines]))


def _public_games(season: Season) -> "ModelSelect[Game]":
    """The table is public, so a tournament that only a roster may watch stays out of it."""
    return games_in(season).where(~Game.roster_only, Game.status.not_in([Status.DEVELOP, Status.CANCELLED]))


def _added_up(season: Season, games: list[Game]) -> tuple[list[Game], list[Line[Seat]], dict[Seat, Contender]]:
    """The games that have places, the lines, and who sat where. A line goes by the first seat that its side had."""
    stored = Side.select().where(Side.game.in_(games), Side.final).order_by(Side.game, Side.id)
    sides = {(side.game, side.seat): side for side in placed_sides(stored)}
    at_seat = contenders_named({seat: side.name for seat, side in sides.items()})
    places: dict[int, dict[Seat, int]] = {}
    first_seats: dict[Hashable, Seat] = {}
    for seat, side in sides.items():
        first = first_seats.setdefault(_identity(at_seat[seat], seat), seat)
        places.setdefault(side.game, {}).setdefault(first, side.place)
    counted = [game for game in games if game.id in places]
    by_game = [places[game.id] for game in counted]
    lines = table(by_game, season.place_points, first_seats.values(), lambda seat: login_key(at_seat[seat].name))
    return counted, lines, at_seat


def _named(lines: list[Line[Seat]], at_seat: dict[Seat, Contender]) -> list[Line[Contender]]:
    return [Line(line.place, at_seat[line.who], line.total, line.awards) for line in lines]


def _identity(who: Contender, seat: Seat) -> Hashable:
    """Teams that are only names add up by their spelling. What erasure has left of two names may be alike."""
    if who.club or who.account:
        return ("team", who.club.id) if who.club else ("player", who.account)
    return seat if who.name.startswith((ERASED_MARK, GONE)) else spelling(who.name)
