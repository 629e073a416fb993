"""Passes: accounts that belong to one game, such as a judge's or a guest's.

A pass has no password, and a login that nobody can choose. It acts as a player in its game, and is a visitor anywhere
else (runtime/web/identity.py). Its role is its own, so whatever selects players leaves it out.
"""

import secrets
from collections.abc import Collection

from peewee import ModelSelect, Node

from models import Account, Game, GamePass, Shift, Token
from runtime.accounts.passwords import NO_PASSWORD
from runtime.accounts.team_cards import TEAM_CARD
from runtime.database.statements import run_sql
from runtime.database.transactions import transaction
from scenarios.legible import legible
from scenarios.refusals import Conflict, Forbidden, Text

PASS = "pass"  # in place of a role
PASS_MARK = "~"  # begins a pass's login, and no other
MOST_PASSES = 10_000  # of one game
OUTLASTS_GAME_MS = 7 * 24 * 3_600_000  # where there is no shift to end with

# A pass's game, and the instant at which the pass ends, if that is known yet.
_GAME_AND_END = f"""
    SELECT game.id, CASE WHEN shift.id IS NULL THEN game.finished_at + {OUTLASTS_GAME_MS} ELSE shift.ends_at END
    FROM game_pass JOIN game ON game.id = game_pass.game_id LEFT JOIN shift ON shift.id = game.shift_id
    WHERE game_pass.account_id = ?
"""


def is_person() -> Node:
    """Selects the accounts that are neither passes nor team cards."""
    found: Node = Account.role.not_in([PASS, TEAM_CARD])
    return found


def create(game: Game, name: str, now: int, **card: str) -> Account:
    """`card` is `Cards.fresh()`, for a pass that is handed over on paper. `Accounts.issue` signs it in."""
    login = PASS_MARK + secrets.token_hex(6)
    with transaction():
        (count,) = run_sql("SELECT COUNT(*) FROM game_pass WHERE game_id = ?", game.id).fetchone()
        if count >= MOST_PASSES:
            text = Text("This game has its limit of %(most)s guests and judges.", most=MOST_PASSES)
            raise Conflict("too_many_passes", text)
        account: Account = Account.create(
            login=login,
            login_key=login,
            password_hash=NO_PASSWORD,
            role=PASS,
            name=_tidy(name),
            created_at=now,
        )
        GamePass.create(game=game, account=account, **card)
        if game_of(account.id, now) is None:
            raise Conflict("shift_over", Text("This game is long over, or its shift has ended."))
    return account


def rename(account: int, name: str) -> None:
    with transaction():
        Account.update(name=_tidy(name)).where(Account.id == account, Account.role == PASS).execute()


def _tidy(name: str) -> str:
    return " ".join(legible(name).split())[: Account.name.max_length]


def game_of(account: int, now: int) -> int | None:
    """None once the pass has ended."""
    game, ends_at = run_sql(_GAME_AND_END, account).fetchone() or (None, None)
    return game if ends_at is None or now < ends_at else None


def holders(*conditions: Node) -> "ModelSelect[GamePass]":
    """The account ids of the passes whose games meet the conditions."""
    return GamePass.select(GamePass.account).join(Game).where(*conditions)


def ended(now: int) -> "ModelSelect[GamePass]":
    shifts = Shift.select(Shift.id).where(Shift.ends_at <= now)
    return holders(Game.shift.in_(shifts) | (Game.shift.is_null() & (Game.finished_at <= now - OUTLASTS_GAME_MS)))


def revoke(accounts: Collection[int]) -> None:
    """For good. The accounts stay, so that erasure finds what they wrote. Call `on_sign_out` after the commit."""
    with transaction():
        theirs = Account.select(Account.id).where(Account.id.in_(list(accounts)), Account.role == PASS)
        Token.delete().where(Token.account.in_(theirs)).execute()
        GamePass.update(card_digest=None, card_sealed=None).where(GamePass.account.in_(theirs)).execute()
        Account.update(blocked=True).where(Account.id.in_(theirs)).execute()


def discard(account: Account) -> None:
    """For a pass that its game has refused, and so never knew."""
    with transaction():
        Account.delete().where(Account.id == account.id, Account.role == PASS).execute()


def one_game_only() -> Forbidden:
    return Forbidden("one_game_only", Text("You are signed in for one game only. Anything else needs an account."))
