"""Who is on a shift's roster, and what that lets them into. Staff are not limited."""

from typing import Protocol

from peewee import Expression, Field, Node

from models import Departure, Game, RosterEntry, Shift, Team, TeamCard
from runtime.database.statements import run_sql
from scenarios.refusals import Forbidden, Text, Unauthenticated
from scenarios.state import Actor, Role

# `open_to` for a player, written out: each of their moves waits for it.
_OPEN_TO_PLAYER = """
    SELECT 1 FROM game WHERE id = ?
    AND (NOT roster_only OR EXISTS (SELECT 1 FROM roster_entry WHERE shift_id = game.shift_id AND account_id = ?))
"""


def ever_enrolled(account: Field, shift: Shift) -> Expression:
    """Selects the rows whose `account` is on the roster, or was taken off it."""
    now, before = (table.select(table.account).where(table.shift == shift) for table in (RosterEntry, Departure))
    found: Expression = account.in_(now) | account.in_(before)
    return found


def belongs_to(account: int) -> Expression:
    """Selects the shifts that have this account on their roster, or as a team's card."""
    enrolled, carded = (each.select(each.shift).where(each.account == account) for each in (RosterEntry, TeamCard))
    found: Expression = Shift.id.in_(enrolled) | Shift.id.in_(carded)
    return found


def open_to(actor: Actor | None) -> Node:
    """Selects the games that no roster closes to this person."""
    everyones: Node = ~Game.roster_only
    if actor is None:
        return everyones
    if actor.role is not Role.PLAYER:
        return Game.id.is_null(False)
    if actor.only_game:
        return everyones | (Game.id == actor.only_game)
    if actor.only_team:
        return everyones | Game.shift.in_(Team.select(Team.shift).where(Team.id == actor.only_team))
    shifts = RosterEntry.select(RosterEntry.shift).where(RosterEntry.account == actor.account)
    return everyones | Game.shift.in_(shifts)


def may_enter(game_id: int, actor: Actor | None) -> bool:
    if actor and actor.role is Role.PLAYER and not (actor.only_game or actor.only_team):
        return run_sql(_OPEN_TO_PLAYER, game_id, actor.account).fetchone() is not None
    return bool(Game.select().where(Game.id == game_id, open_to(actor)).exists())


class Guarded(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def roster_only(self) -> bool: ...


def require_on_roster(row: Game | Guarded, actor: Actor | None) -> None:
    """Guards playing and watching."""
    if not row.roster_only or (actor and actor.only_game == row.id) or may_enter(row.id, actor):
        return
    if actor is None:
        raise Unauthenticated("sign_in_needed", Text("Sign in first."))
    raise Forbidden("not_on_roster", Text("This game is only for those on the shift’s roster. Ask the organiser."))
