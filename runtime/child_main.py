"""The child's side of `child_process`. Every child starts by importing this, so it imports little."""

import os
import pickle
import sys

from runtime import logs
from scenarios.refusals import Refusal, Text, TooLarge


def out_of_memory() -> Refusal:
    return TooLarge("too_large", Text("The file needs too much memory to process. Use a smaller one."))


def serve(memory_mb: int | None = None) -> None:
    logs.configure()
    if hasattr(os, "nice"):
        os.nice(5)  # on a busy machine the games come first
    if memory_mb:
        _cap_memory(memory_mb << 20)
    try:
        work, args, kwargs = pickle.load(sys.stdin.buffer)
        value = work(*args, **kwargs)
    except Refusal as refusal:
        value = refusal
    except MemoryError:
        value = out_of_memory()
    pickle.dump(value, sys.stdout.buffer)


def _cap_memory(size: int) -> None:
    """Windows and macOS have no such limit, so the work must also bound what it takes on."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > size:
            resource.setrlimit(resource.RLIMIT_AS, (size, hard))
