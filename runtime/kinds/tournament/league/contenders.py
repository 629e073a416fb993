"""Who stood behind a tournament's seat, and who may have a public page.

The league's tables hold no names, so erasure has nothing to miss in them.
"""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from peewee import ModelSelect

from models import Account, Club, ClubEntry, Departure, Game, RosterEntry, Side
from runtime.accounts.mentions import nameless
from runtime.accounts.passwords import NO_PASSWORD
from runtime.engine.engine import Engine
from runtime.kinds.tournament.league.rows import placed_sides, rows_as
from scenarios.personal import GONE
from scenarios.refusals import Refusal
from scenarios.state import Status

Seat = tuple[int, int]  # a game, and a seat in it


class _ClubSeat(NamedTuple):
    game: int
    seat: int
    club: int


@dataclass(frozen=True, slots=True)
class Contender:
    """A lasting team, a single player, or else only a name."""

    name: str
    club: Club | None = None
    account: int | None = None
    has_page: bool = False

    @classmethod
    def of_club(cls, club: Club) -> "Contender":
        return cls(club.name, club=club, has_page=True)

    @classmethod
    def of_player(cls, account: Account) -> "Contender":
        """For one of `public_players`."""
        return cls(account.login, account=account.id, has_page=True)


def public_players() -> "ModelSelect[Account]":
    """Nobody who was ever on a shift's roster, since those are children. The erased are blocked."""
    enrolled, departed = (table.select(table.account) for table in (RosterEntry, Departure))
    adult = (Account.password_hash != NO_PASSWORD) & Account.id.not_in(enrolled) & Account.id.not_in(departed)
    return Account.select(Account.id, Account.login, Account.login_key, Account.role).where(adult, ~Account.blocked)


def contenders_named(names: dict[Seat, str | None]) -> dict[Seat, Contender]:
    """A seat with no name is a single player's, and is the id of their account."""
    games = list({game for game, _ in names})
    entries = ClubEntry.select(ClubEntry.game, ClubEntry.seat, ClubEntry.club).where(ClubEntry.game.in_(games))
    club_at = {(game, seat): club for game, seat, club in rows_as(_ClubSeat, entries) if (game, seat) in names}
    clubs = {club.id: Contender.of_club(club) for club in Club.select().where(Club.id.in_(list({*club_at.values()})))}
    players = _players({seat for (_, seat), name in names.items() if name is None})
    return {
        key: clubs[club_at[key]] if key in club_at else players[key[1]] if name is None else Contender(name)
        for key, name in names.items()
    }


def contenders_at(engine: Engine, seats: Collection[Seat]) -> dict[Seat, Contender]:
    """A finished tournament has its names stored, and a running one is in memory."""
    games, numbers = list({game for game, _ in seats}), list({seat for _, seat in seats})
    sides = placed_sides(Side.select().where(Side.game.in_(games), Side.seat.in_(numbers)))
    names = {(side.game, side.seat): side.name for side in sides}
    for game in list(Game.select(Game.id).where(Game.id.in_(games), Game.status == Status.ACTIVE).scalars()):
        with suppress(Refusal), engine.reading(game) as replica:
            entrants = replica.game.play.entrants
            names |= {(game, seat): entrants[seat].team for seat in numbers if seat in entrants}
    return contenders_named({seat: names.get(seat, GONE) for seat in seats})


def champions_of(games: list[int]) -> dict[int, Contender]:
    """By game, where one side alone was first."""
    first = placed_sides(Side.select().where(Side.game.in_(games), Side.place == 1, Side.final))
    names = {(side.game, side.seat): side.name for side in first}
    sharing = Counter(game for game, _ in names)
    alone = {seat: name for seat, name in names.items() if sharing[seat[0]] == 1}
    return {game: who for (game, _), who in contenders_named(alone).items()}


def _players(accounts: set[int]) -> dict[int, Contender]:
    asked = Account.id.in_(list(accounts))
    logins = {each.id: each.login for each in Account.select(Account.id, Account.login).where(asked)}
    public = {each.id for each in public_players().where(asked)}
    return {
        each: Contender(logins.get(each) or nameless(each), account=each, has_page=each in public) for each in accounts
    }
