"""What a long shift's table costs, in CPU time: all of each job, and its longest stretch with the event loop held."""

import argparse
import gc
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from models import Shift
from runtime import giving_way
from runtime.standings.shift import KeptTable, standings_of
from tests.bench import long_shift
from tests.results import week
from tests.support.site import Site

RUNS = 3


def seed(site, players, games):
    site.account("p0")
    shift = long_shift.enrol(site.organiser, [f"p{number}" for number in range(players)])
    long_shift.add_games(shift, games)
    return long_shift.start_daily_contest(site.organiser, players)


def measure(title, work, before=lambda: None):
    """The total is taken apart, since reading the clock at each chance to give way would add to it."""
    total, stretch = (median(_longest_s(work, before, pauses) for _ in range(RUNS)) for pauses in (False, True))
    print(f"{title:36}{total * 1000:8.1f} ms{stretch * 1000:12.1f} ms")


def _longest_s(work, before, pauses):
    before()
    marks = [time.process_time()]
    giving_way.use_loop(lambda: pauses and marks.append(time.process_time()))
    work()
    giving_way.use_loop(None)
    marks.append(time.process_time())
    return max(map(float.__sub__, marks[1:], marks))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.standings", description=__doc__)
    parser.add_argument("--players", type=int, default=1500, help="default: 1500")
    parser.add_argument("--games", type=int, default=150, help="default: 150")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="smena-bench-") as scratch, closing(Site(Path(scratch))) as site:
        daily = seed(site, options.players, options.games)
        shift, console, phone, values = Shift.get(), site.browser("boss"), site.browser("p0"), iter(range(1, 100))

        gc.freeze()  # as the server does
        gc.set_threshold(5_000, 1, 600)

        def mark():
            site.now += 1000
            week.mark(site.organiser, daily, {"Team 0": next(values)})

        def page(browser, path):
            assert browser.get(path).status_code == 200

        print(f"{f'{options.players:,} players, {options.games} games':36}{'in all':>11}{'at a stretch':>15}")
        measure("The whole table, as after a restart", lambda: KeptTable(shift.id).current(shift))
        measure("The table after one mark", lambda: standings_of(shift), before=mark)
        measure("The table with nothing changed", lambda: standings_of(shift))
        measure("A mark", mark)
        measure("The console's page", lambda: page(console, week.PAGE))
        measure("A player's home page", lambda: page(phone, "/"))
        measure("The API", lambda: site.organiser.ok("GET", "shifts/1/standings"))


if __name__ == "__main__":
    main()
