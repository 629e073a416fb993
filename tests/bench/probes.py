"""What Linux says of a process and of the machine."""

import asyncio
import ctypes
import os
import platform
import re
import sqlite3
import subprocess
import time
from pathlib import Path

QUIET_SHARE = 0.15
QUIET_FOR_S = 0.1
LONGEST_WAIT_FOR_QUIET_S = 10


class Probe:
    """A process together with its workers."""

    def __init__(self, pid, with_workers=False):
        self.pid = pid
        self._pids = [pid, *(map(int, _output("pgrep", "--parent", str(pid)).split()) if with_workers else ())]
        self._clocks = [_cpu_clock(each) for each in self._pids]

    @property
    def cpu_s(self):
        return sum(map(time.clock_gettime, self._clocks))

    @property
    def memory_kb(self):
        return sum(int(_field(f"/proc/{pid}/status", "VmRSS").split()[0]) for pid in self._pids)

    async def quiet(self):
        """Waits for the process to finish its earlier work, so that none of it is charged to the next measure."""
        for _ in range(round(LONGEST_WAIT_FOR_QUIET_S / QUIET_FOR_S)):
            before = self.cpu_s
            await asyncio.sleep(QUIET_FOR_S)
            if self.cpu_s - before < QUIET_SHARE * QUIET_FOR_S:
                return


def file_system(folder):
    return _output("findmnt", "--noheadings", "--output", "FSTYPE", "--target", folder)


def describe_machine(folder):
    return {
        "cpu": _field("/proc/cpuinfo", "model name") or platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gb": round(int(_field("/proc/meminfo", "MemTotal").split()[0]) / 2**20),
        "system": f"{platform.system()} {platform.release()}",
        "file_system": file_system(folder),
        "fsync_ms": round(_fsync_ms(folder), 2),
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "node": _output("node", "--version"),
        "load_before": round(os.getloadavg()[0], 2),
    }


def _cpu_clock(pid):
    """/proc counts CPU in steps of 10 ms; this clock counts nanoseconds, over all threads of the process."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return clock.value


def _fsync_ms(folder, times=50):
    with (folder / "fsync-probe").open("wb", buffering=0) as file:
        began = time.perf_counter()
        for _ in range(times):
            file.write(bytes(4096))
            os.fsync(file.fileno())
        return (time.perf_counter() - began) / times * 1000


def _field(path, name):
    found = re.search(rf"^{name}\s*:\s*(.+)$", Path(path).read_text(), re.MULTILINE)
    return found and found[1]


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
