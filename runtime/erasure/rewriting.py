"""A database keeps old text in its files after the rows have changed, so an erasure ends with writing it afresh."""

import logging
import secrets

from models import db
from runtime.database.options import get_option, set_option
from runtime.database.statements import run_sql
from runtime.database.transactions import DATABASE_ERRORS, transaction
from runtime.media import MEGABYTE
from scenarios.state import Status

log = logging.getLogger(__name__)

UNNOTICED_MB = 25  # SQLite rewrites that in about a quarter of a second
LULL_MS = 120_000
LONGEST_WAIT_MS = 6 * 3600 * 1000

_REWRITE_OWED = "rewrite_owed"  # stored with the erasure, so that a crash or a full disk only delays the rewriting
_OWED_SINCE = "rewrite_owed_since"
_PLAYED_SINCE = """
    SELECT 1 FROM game JOIN journal_entry entry ON entry.game_id = game.id AND entry.seq = game.seq
    WHERE game.status = ? AND entry.at > ? LIMIT 1
"""


def owe_rewrite(now: int = 0) -> None:
    set_option(_REWRITE_OWED, secrets.token_hex(8))
    set_option(_OWED_SINCE, now)


def rewrite_is_owed() -> bool:
    return bool(get_option(_REWRITE_OWED))


def waits_for_a_lull(now: int) -> bool:
    """Every move would wait for the rewriting. So a large database's is put off while people play, for a time."""
    return (
        0 <= now - get_option(_OWED_SINCE, 0) < LONGEST_WAIT_MS
        and db.obj.size_bytes() > UNNOTICED_MB * MEGABYTE
        and run_sql(_PLAYED_SINCE, Status.ACTIVE.value, now - LULL_MS).fetchone() is not None
    )


def rewrite_if_owed() -> bool:
    """Returns whether the old text is gone."""
    if not (owed := get_option(_REWRITE_OWED)):
        return True
    try:
        if not db.obj.rewrite():
            log.warning("The database was in use, and was not rewritten after an erasure")
            return False
        with transaction():
            if get_option(_REWRITE_OWED) == owed:  # or another erasure has come meanwhile
                set_option(_REWRITE_OWED, False)
    except DATABASE_ERRORS:
        log.exception("The database was not rewritten after an erasure")
        return False
    return True
