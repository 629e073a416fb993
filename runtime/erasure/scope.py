"""Whom and which games an erasure covers. The page that asks, and the erasure itself, both read it from here."""

from dataclasses import dataclass

from peewee import ModelSelect

from models import Account, Departure, Entrant, Game, GamePass, JournalEntry, RosterEntry, Shift, Side
from runtime.accounts import passes, team_cards
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passwords import NO_PASSWORD
from runtime.games import by_staff
from runtime.shifts.finding import has_ended
from runtime.shifts.roster import ever_enrolled
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, OVER, Role


@dataclass(frozen=True, slots=True)
class Scope:
    people: "ModelSelect[Account]"  # their ids. Some may be nameless already, and have left texts that were missed
    shift: Shift | None = None

    @classmethod
    def of_shift(cls, shift: Shift) -> "Scope":
        # No shift would ever lead to the passes of a game that is in none, so they go with the first after its end.
        theirs = passes.holders((Game.shift == shift) | (Game.shift.is_null() & Game.status.in_(OVER)))
        covered = Account.id.in_(_people_of(shift)) | Account.id.in_(theirs) | Account.id.in_(team_cards.holders(shift))
        return cls(Account.select(Account.id).where(covered), shift)

    @classmethod
    def of_person(cls, account: Account) -> "Scope":
        return cls(Account.select(Account.id).where(Account.id == account.id, Account.role == Role.PLAYER))

    def named(self) -> "ModelSelect[Account]":
        return self.people.where(~Account.login.startswith(ERASED_MARK), passes.is_person())

    def made(self) -> "ModelSelect[Game]":
        """The games that these people made, in any shift or in none."""
        return Game.select().where(Game.host.in_(self.people))

    def cancelled(self) -> "ModelSelect[Game]":
        """When only one person goes, the others play on in that person's games."""
        return self.made().where(Game.status.in_(LIVE if self.shift else ()))

    def cleared(self) -> "ModelSelect[Game]":
        """The games that lose what anyone typed in them. A stranger's game is the shift's only if it counts there."""
        games = Game.host.in_(self.people)
        if self.shift:
            games |= (Game.shift == self.shift) & (by_staff() | Game.counted | ever_enrolled(Game.host, self.shift))
        return Game.select().where(games, Game.status.not_in(LIVE) | Game.id.in_(self.cancelled().select(Game.id)))

    def shifts(self) -> list[int]:
        if self.shift:
            return [self.shift.id]
        theirs = (table.select(table.shift).where(table.account.in_(self.people)) for table in (RosterEntry, Departure))
        return sorted({shift for query in theirs for shift in query.scalars()})

    def concerned(self) -> set[int]:
        """The games of their shifts, and any other that they made, played in, wrote in or were named in."""
        queries = (
            Game.select(Game.id).where(Game.shift.in_(self.shifts()) | Game.host.in_(self.people)),
            Entrant.select(Entrant.game).where(Entrant.account.in_(self.people)),
            JournalEntry.select(JournalEntry.game).where(JournalEntry.actor.in_(self.people)),
            GamePass.select(GamePass.game).where(GamePass.account.in_(self.people)),
            Side.select(Side.game).where(Side.player.in_(self.people)),
        )
        return {game for query in queries for game in query.distinct().scalars()}


def erasable(shift: Shift) -> "ModelSelect[Account]":
    return Scope.of_shift(shift).named().select(Account.id, Account.login)


def _people_of(shift: Shift) -> "ModelSelect[Account]":
    """The players who were ever on the roster, but for those who are on that of another shift which is not erased."""
    rosters = RosterEntry.select(RosterEntry.account)
    # Only a roster makes an account with no password. The first release left such accounts behind a deleted shift.
    stray = (
        (Account.password_hash == NO_PASSWORD)
        & ~Account.login.startswith(ERASED_MARK)
        & Account.id.not_in(rosters)
        & Account.id.not_in(Departure.select(Departure.account))
    )
    return Account.select(Account.id).where(
        ever_enrolled(Account.id, shift) | stray,
        Account.id.not_in(rosters.join(Shift).where(Shift.id != shift.id, Shift.erased_at.is_null())),
        Account.role == Role.PLAYER,
    )


def require_no_live_game(shift: Shift) -> None:
    if game := Game.select().where(Game.shift == shift, Game.status.in_(LIVE), by_staff(), ~Game.practice).first():
        raise Conflict("game_is_live", Text("“%(title)s” is not over. Finish or cancel it first.", title=game.title))


def check_erasable(shift: Shift, now: int) -> None:
    """An erased shift may be erased again, for whatever was out of reach the first time."""
    if not has_ended(shift, now):
        raise Conflict("shift_not_over", Text("Only a finished shift can be erased. End it first."))
    require_no_live_game(shift)


def require_player(account: Account) -> None:
    if account.role != Role.PLAYER:
        raise Conflict("staff_not_erased", Text("Staff are not erased. Make this person a player first."))
