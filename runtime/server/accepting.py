"""A listening socket that outlives a failed `accept`. eventlet's web server stops at the first."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import eventlet

log = logging.getLogger(__name__)

RETRY_AFTER_S = 0.05


class PatientListener:
    def __init__(self, listener: socket.socket, has_room: Callable[[], bool] = lambda: True) -> None:
        self._listener = listener
        self._has_room = has_room

    def __getattr__(self, name: str) -> Any:
        return getattr(self._listener, name)

    def accept(self) -> tuple[socket.socket, Any]:
        while True:
            while not self._has_room():
                eventlet.sleep(RETRY_AFTER_S)
            try:
                client, address = self._listener.accept()
            except ConnectionError:
                eventlet.sleep(0)  # the phone gave up while it waited
            except OSError as error:
                # Out of files or buffers, or the network is down. Those who are connected play on.
                log.warning("A new connection has to wait: %s", error)
                eventlet.sleep(RETRY_AFTER_S)
            else:
                client.shutdown = partial(_shut_down, client.shutdown)  # type: ignore[method-assign]
                return client, address


def _shut_down(shutdown: Callable[[int], None], how: int) -> None:
    """On Windows it fails once the phone has reset the connection, and eventlet would then not close it."""
    with suppress(ConnectionError):
        shutdown(how)
