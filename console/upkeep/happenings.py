"""Writes to the log what an operator would want to find there afterwards."""

import logging

from flask import Flask, Response, request

from runtime.engine.journal import Change
from scenarios.events import Paused, Reset, Resumed, StartMissed, StatusChanged, TimeReturned

log = logging.getLogger(__name__)

_WORTH_A_LINE = {StatusChanged, Paused, Resumed, Reset, TimeReturned, StartMissed}


def log_happenings(app: Flask) -> None:
    app.extensions["smena"].engine.listeners.append(_log_change)
    app.after_request(_log_throttling)


def _log_change(change: Change) -> None:
    """A game goes by its number: players choose titles."""
    replica = change.replica
    for event in (record.event for record in change.records if type(record.event) in _WORTH_A_LINE):
        game = f"Game {replica.id} ({replica.kind.name})"
        match event:
            # A game that nobody has named is one of thousands, which would bury the rest.
            case StatusChanged() if not replica.kind.own_title(practice=replica.game.practice):
                log.info("%s is now %s", game, event.status.value)
            case Paused() | Resumed() | Reset():
                log.info("%s was %s", game, event.event_name)
            case TimeReturned():
                lost_s, returned_s = event.lost_ms // 1000, event.shift_ms // 1000
                log.warning("%s stood still for %d s; its clocks got %d s back", game, lost_s, returned_s)
            case StartMissed():
                log.warning("%s missed its start and waits for the organiser", game)


def _log_throttling(response: Response) -> Response:
    """The route's pattern, since a path may hold a card's secret. No login, since passwords get typed there."""
    if response.status_code == 429:
        log.warning("Too many tries from %s at %s %s", request.remote_addr, request.method, request.url_rule)
    return response
