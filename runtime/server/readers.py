"""Green threads that are lent to a socket only while it has something to say.

A crowd is silent nearly all the time, and a thread of its own for each socket would be most of its memory.
"""

import logging
import socket
from collections.abc import Callable

from eventlet import getcurrent, hubs
from eventlet.greenthread import GreenThread

from runtime.giving_way import note_work_done

log = logging.getLogger(__name__)

MOST_IDLE = 1024


class Readers:
    def __init__(self) -> None:
        self._idle: list[GreenThread] = []

    def when_readable(self, sock: socket.socket, read: Callable[[], None]) -> None:
        """Calls `read` once, on a thread where it may wait. The socket must stay open until then."""
        hub = hubs.get_hub()

        def lend(_: object) -> None:
            hub.remove(listener)
            if self._idle:
                self._idle.pop().switch(read)
            else:
                GreenThread(hub.greenlet).switch(self._serve, (read,), {})

        listener = hub.add(hub.READ, sock.fileno(), lend, lend, None)

    def _serve(self, read: Callable[[], None]) -> None:
        while True:
            try:
                read()
            except Exception:
                log.exception("A socket was not read")
            del read
            note_work_done()
            if len(self._idle) >= MOST_IDLE:
                return
            self._idle.append(getcurrent())
            read = hubs.get_hub().switch()
