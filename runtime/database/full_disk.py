"""Knows a full disk by its errors."""

import errno

# SQLite reports the last when it cannot grow the index of its log.
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, "SQLITE_FULL", "53100", "SQLITE_IOERR_SHMSIZE")


def is_disk_full(error: BaseException | None) -> bool:
    """A failed rollback may stand in front of the real cause."""
    while error is not None:
        codes = (getattr(error, name, None) for name in ("errno", "sqlite_errorname", "pgcode"))
        if any(code in DISK_FULL for code in codes):
            return True
        error = error.__context__
    return False
