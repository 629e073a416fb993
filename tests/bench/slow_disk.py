"""A disk whose fsync can be slowed, for a server that knows nothing of it."""

import ctypes
import mmap
import subprocess
from contextlib import contextmanager
from pathlib import Path


class _Shared(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_int64) for name in ("delay_ns", "calls", "waited_ns"))


class SlowDisk:
    """A process that is started with `environment` has its fsyncs counted, and delayed inside `slowed`."""

    def __init__(self, folder):
        library, shared = folder / "slow_disk.so", folder / "slow_disk.shared"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-O2", "-o", library, source, "-ldl"], check=True)
        shared.write_bytes(bytes(_Shared()))
        with shared.open("r+b") as file:
            self._shared = _Shared.from_buffer(mmap.mmap(file.fileno(), 0))
        self.environment = {"LD_PRELOAD": str(library), "SLOW_DISK_FILE": str(shared)}

    @contextmanager
    def slowed(self, delay_ms):
        """Yields the counts, which start from nothing."""
        self._shared.calls = self._shared.waited_ns = 0
        self._shared.delay_ns = delay_ms * 1_000_000
        try:
            yield self._shared
        finally:
            self._shared.delay_ns = 0
