"""`smena`, which on SIGUSR1 counts the games in its memory. Resident size cannot tell: Python keeps freed pages."""

import gc
import signal
import sys
from pathlib import Path

COMMAND = (sys.executable, __file__)
ANSWER = "games-in-memory"  # a file in the server's working folder


def _count(*_):
    from scenarios.state import Game

    gc.collect()
    Path(ANSWER).write_text(f"{sum(type(each) is Game for each in gc.get_objects())}\n")


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from app import main

    signal.signal(signal.SIGUSR1, _count)
    main()
