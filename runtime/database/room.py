"""Whether there is room to write. After a write has failed for the lack of it, only a trial write says so again."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from models import Option, db
from runtime.database.full_disk import is_disk_full
from runtime.database.options import set_option
from runtime.database.transactions import DATABASE_ERRORS, transaction

TRIAL_BYTES = 32 * 1024  # more than a move takes
LEAST_FREE_BYTES = 1024 * 1024


def require_writable() -> None:
    """Raises the database's error while the disk stays full. It costs nothing otherwise."""
    if db.ran_out_of_room:
        set_option("trial", secrets.token_hex(TRIAL_BYTES // 2))
        with transaction():
            Option.delete().where(Option.key == "trial").execute()
        db.obj.ran_out_of_room = False


@contextmanager
def unless_disk_full() -> Iterator[None]:
    """For a write that can wait until there is room."""
    try:
        yield
    except DATABASE_ERRORS as error:
        if not is_disk_full(error):
            raise


def disk_is_full(data: Path) -> bool:
    """The data folder's disk, or the database's."""
    with unless_disk_full():
        require_writable()
    return db.ran_out_of_room or shutil.disk_usage(data).free < LEAST_FREE_BYTES
