"""`smena` with what another system is documented to do: `python injected.py FAULT serve …`."""

import errno
import os
import resource
import socket
import sys
from contextlib import suppress
from itertools import cycle
from pathlib import Path

FD_SETSIZE = 512


def command(fault):
    return (sys.executable, str(Path(__file__)), fault.__name__)


def windows_select():
    """python.org's build: no poll of any kind, and a `select` that counts sockets, whatever their numbers."""
    from runtime.server.serving import eventlet

    module = eventlet.patcher.original("select")
    module.select = select_like_windows(module)
    del module.epoll, module.poll


def select_like_windows(module):
    poll = module.poll

    def select(readers, writers, failing, seconds):
        if max(map(len, (readers, writers, failing))) > FD_SETSIZE:
            raise ValueError("too many file descriptors in select()")
        if not (readers or writers or failing):
            raise OSError(errno.EINVAL, "An invalid argument was supplied")
        wanted = dict.fromkeys(readers, module.POLLIN)
        wanted |= {each: wanted.get(each, 0) | module.POLLOUT for each in writers}
        polling = poll()
        for each, events in wanted.items():
            polling.register(each, events)
        found = polling.poll(seconds * 1000)
        if any(events & module.POLLNVAL for _, events in found):
            raise OSError(errno.ENOTSOCK, "An operation was attempted on something that is not a socket")
        broken = module.POLLERR | module.POLLHUP
        readable, writable = (
            [each for each, events in found if wanted[each] & way and events & (way | broken)]
            for way in (module.POLLIN, module.POLLOUT)
        )
        return readable, writable, []

    return select


def failing_accept():
    """Before each connection, every failure that `accept` is documented to have on a sound listener."""
    from runtime.server.serving import eventlet

    accept = eventlet.greenio.GreenSocket.accept
    failures = cycle((errno.ECONNRESET, errno.ECONNABORTED, errno.EMFILE, errno.ENOBUFS, errno.ENETDOWN, None))

    def failing(listener):
        if number := next(failures):
            raise OSError(number, os.strerror(number))
        return accept(listener)

    eventlet.greenio.GreenSocket.accept = failing


def aborted_connections():
    """Windows says ECONNABORTED where others say EPIPE, and fails the `shutdown` of a connection that was reset."""
    from runtime.server.serving import eventlet

    green = eventlet.greenio.GreenSocket
    accept, send = green.accept, green.send

    def abort(client):
        with suppress(OSError):
            client.fd.shutdown(socket.SHUT_RDWR)
        raise OSError(errno.ECONNABORTED, "An established connection was aborted by the software in your host machine")

    def accepting(listener):
        client, address = accept(listener)
        client.shutdown = lambda _how: abort(client)
        return client, address

    green.accept = accepting
    green.send = lambda self, data, *flags: abort(self) if b" 404 " in bytes(data[:20]) else send(self, data, *flags)


def quick_pings():
    from runtime.server.serving import patch

    patch()
    from engineio import Server

    def hurried(server, *arguments, start=Server.__init__, **options):
        start(server, *arguments, **options | {"ping_interval": 0.2, "ping_timeout": 3})

    Server.__init__ = hurried


def no_streams():
    """pythonw."""
    sys.stdin = sys.stdout = sys.stderr = sys.__stdin__ = sys.__stdout__ = sys.__stderr__ = None


def few_files():
    """A Mac's default."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    globals()[sys.argv.pop(1)]()
    from app import main

    main()
