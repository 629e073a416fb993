"""Several processes that accept on one port. A supervisor starts them, and starts again any that dies."""

import json
import logging
import os
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from runtime.server.serving import BACKLOG, catch_signals

log = logging.getLogger(__name__)

VARIABLE = "SMENA_WORKER"
RESTART_AFTER_S = 1


@dataclass(frozen=True, slots=True)
class Worker:
    number: int
    count: int
    listener_fd: int
    folder: str  # holds a Unix socket for each worker, by which the others reach it
    supervisor: int

    @classmethod
    def this_process(cls) -> "Worker | None":
        described = os.environ.pop(VARIABLE, None)
        return cls(**json.loads(described)) if described else None

    def shared_listener(self) -> socket.socket:
        return socket.socket(fileno=self.listener_fd)

    def address_of(self, number: int) -> str:
        return str(Path(self.folder, str(number)))

    def own_listener(self) -> socket.socket:
        Path(self.address_of(self.number)).unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(self.address_of(self.number))
        listener.listen(BACKLOG)
        return listener

    def is_supervised(self) -> bool:
        """Workers that outlived their supervisor would keep the port from the next start."""
        return os.getppid() == self.supervisor

    def start(self) -> "subprocess.Popen[bytes]":
        environment = os.environ | {VARIABLE: json.dumps(asdict(self))}
        return subprocess.Popen([sys.executable, *sys.orig_argv[1:]], env=environment, pass_fds=[self.listener_fd])


def supervise(listener: socket.socket, count: int) -> None:
    """Returns on Ctrl-C or SIGTERM."""
    signals = catch_signals()
    with tempfile.TemporaryDirectory(prefix="smena-") as folder:
        workers = [Worker(number, count, listener.fileno(), folder, os.getpid()) for number in range(count)]
        running = {worker: worker.start() for worker in workers}
        restart_at: dict[Worker, float] = {}
        while not signals:
            for worker, process in running.items():
                if process.poll() is None:
                    continue
                if time.monotonic() >= restart_at.setdefault(worker, time.monotonic() + RESTART_AFTER_S):
                    log.warning("Worker %s ended with status %s. Starting another", process.pid, process.returncode)
                    del restart_at[worker]
                    running[worker] = worker.start()
            time.sleep(0.1)
        for process in running.values():
            process.terminate()
        for process in running.values():
            process.wait()
