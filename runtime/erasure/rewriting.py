"""A database keeps old text in its files after the rows have changed, so an erasure ends with writing it afresh."""

import logging
import secrets

from models import db
from runtime.database.options import get_option, set_option
from runtime.database.transactions import DATABASE_ERRORS, transaction

log = logging.getLogger(__name__)

_REWRITE_OWED = "rewrite_owed"  # stored with the erasure, so that a crash or a full disk only delays the rewriting


def owe_rewrite() -> None:
    set_option(_REWRITE_OWED, secrets.token_hex(8))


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
