"""`subprocess` for Smena's own Python commands, without the seconds that each would spend on imports.

Inside `preloaded()` a command is forked from fork_server.py, as a process of its own. Elsewhere it starts cold.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import TimeoutExpired

ROOT = Path(__file__).parents[2]

_fork_servers = {}


@contextmanager
def preloaded(templates):
    """`serve` has a fork server of its own, since it alone runs on a patched standard library."""
    if sys.platform == "linux":
        _fork_servers.update({purpose: _ForkServer(purpose, templates) for purpose in ("serve", "other")})
    yield
    while _fork_servers:
        _fork_servers.popitem()[1].close()


def start(command, *, stdin=sys.__stdin__, stdout, stderr=sys.__stderr__, cwd=None, env=None):
    """As `subprocess.Popen`, with files for streams."""
    command = list(map(str, command))
    if not _fork_servers:
        return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=cwd, env=env)
    server = _fork_servers["serve" if command[2:3] == ["serve"] else "other"]
    request = {"command": command, "cwd": str(cwd or Path.cwd()), "env": dict(env or os.environ)}
    return _Forked(server, command, server.ask(request, [stdin, stdout, stderr]))


def run(command, *, timeout, check=False, **options):
    """As `subprocess.run`, with files for streams."""
    process = start(command, **options)
    try:
        result = subprocess.CompletedProcess(command, process.wait(timeout))
    finally:
        process.kill()
        process.wait()
    if check:
        result.check_returncode()
    return result


class _ForkServer:
    """Starts when it is first asked."""

    def __init__(self, purpose, templates):
        self._arguments, self._process, self._lock = (purpose, templates), None, threading.Lock()

    def ask(self, request, streams=()):
        with self._lock:
            if self._process is None:
                self._start()
            socket.send_fds(self._channel, [json.dumps(request).encode()], [stream.fileno() for stream in streams])
            reply = self._channel.recv(100)
        assert reply, "the fork server has ended"
        return json.loads(reply)

    def _start(self):
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, "-m", "tests.support.fork_server", str(theirs.fileno()), *self._arguments]
        with theirs:
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, cwd=ROOT, pass_fds=[theirs.fileno()])

    def close(self):
        if self._process:
            self._channel.close()
            self._process.wait()


class _Forked:
    """What the tests use of `subprocess.Popen`."""

    def __init__(self, server, command, pid):
        self._server, self.args, self.pid, self.returncode = server, command, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._server.ask({"poll": self.pid})
        return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)
