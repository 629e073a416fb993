"""The queue's table. A search holds the loop for all of these, so their SQL is written out."""

from typing import NamedTuple

from runtime.database.statements import run_sql
from scenarios.state import Status

HOLD_MS = 8_000  # the page renews it every 2 s

_MAY_BE_PAIRED = "(held_until IS NULL OR held_until BETWEEN ? AND ?)"
# SQLite keeps the order of a cross join, and one account has fewer games than a busy site has running.
_RUNNING = """
    SELECT game.id, game.kind, game.suspended_at FROM entrant CROSS JOIN game
    WHERE entrant.account_id = ? AND game.id = entrant.game_id AND game.status = ? AND NOT game.practice
"""


class Running(NamedTuple):
    id: int
    kind: str
    suspended_at: int | None


def running_games(account: int) -> list[Running]:
    """Practice does not count: it keeps nobody else waiting."""
    return [Running(*row) for row in run_sql(_RUNNING, account, Status.ACTIVE.value).fetchall()]


def take(account: int, now: int, held_until: int | None) -> None:
    """Whoever has a ticket keeps its turn."""
    insert = "INSERT INTO duel_ticket (account_id, created_at, held_until) VALUES (?, ?, ?)"
    run_sql(
        f"{insert} ON CONFLICT (account_id) DO UPDATE SET held_until = excluded.held_until", account, now, held_until
    )


def hold(account: int, until: int) -> None:
    run_sql("UPDATE duel_ticket SET held_until = ? WHERE account_id = ?", until, account)


def withdraw(account: int) -> None:
    run_sql("DELETE FROM duel_ticket WHERE account_id = ?", account)


def is_waiting(account: int, now: int) -> bool:
    sql = f"SELECT 1 FROM duel_ticket WHERE account_id = ? AND {_MAY_BE_PAIRED}"
    return run_sql(sql, account, now + 1, now + HOLD_MS).fetchone() is not None


def first_two(now: int) -> list[int]:
    """Their accounts. There may be fewer."""
    sql = f"SELECT account_id FROM duel_ticket WHERE {_MAY_BE_PAIRED} ORDER BY id LIMIT 2"
    return [account for (account,) in run_sql(sql, now + 1, now + HOLD_MS).fetchall()]


def holders() -> list[int]:
    return [account for (account,) in run_sql("SELECT account_id FROM duel_ticket ORDER BY id").fetchall()]


def taken_before(instant: int) -> dict[int, int | None]:
    """{account: until when its page holds the ticket}"""
    return dict(run_sql("SELECT account_id, held_until FROM duel_ticket WHERE created_at < ?", instant).fetchall())
