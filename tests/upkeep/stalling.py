"""`smena serve` with ways to hold its event loop."""

import sys
from pathlib import Path

COMMAND = (sys.executable, __file__)
HELD_S = 0.6


def main():
    import app
    from runtime import server

    server.patch()
    from runtime.server import stalls

    stalls.LINES_APART_S, stalls.HANG_S = 0, 1
    create_app, asked = app.create_app, []

    def hold(seconds=HELD_S):
        stalls.time.sleep(seconds)
        return {}

    def compute():
        sum(range(40_000_000))  # keeps the interpreter, so that no other thread runs
        return {}

    def with_faults(*arguments, **options):
        site = create_app(*arguments, **options)
        site.add_url_rule("/hold/<name>", "hold", lambda name: hold())
        site.add_url_rule("/hang", "hang", lambda: hold(3))
        site.add_url_rule("/compute", "compute", compute)
        site.add_url_rule("/job", "job", lambda: asked.append(True) or {})
        smena = site.extensions["smena"]
        smena.engine.pace.tidy = lambda _now: asked and asked.pop() and hold()
        smena.scheduler.every(100, smena.engine.tidy)
        smena.games.submit = lambda *_, **__: hold()
        return site

    app.create_app = with_faults
    app.main()


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    main()
