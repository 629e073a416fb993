"""What the server takes up by itself, at its start and then from time to time: work that was cut short."""

import logging
from collections.abc import Callable

from flask import Flask

from runtime.database.room import unless_disk_full
from runtime.database.transactions import connection
from runtime.offload import in_background

log = logging.getLogger(__name__)

USUAL_MS = 300_000


def add_chore(app: Flask, chore: Callable[[], None], every_ms: int = USUAL_MS) -> None:
    def attempt() -> None:
        try:
            with app.app_context(), connection(), unless_disk_full():
                chore()
        except Exception:
            log.exception("%s will be tried again", chore.__name__)

    app.extensions["smena"].scheduler.every(every_ms, lambda: in_background(attempt))
