"""`make simulate`: many seeded evenings, then a real server killed under load. See docs/reliability.md."""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from math import ceil
from pathlib import Path

from tests.simulator import runs
from tests.simulator.kills import kill_under_load
from tests.simulator.scripts import SCRIPTS
from tests.simulator.summary import summary
from tests.support.programs import Postgres
from tests.support.server import Server

PROGRESS_EVERY_S = 10


def read_arguments():
    parser = argparse.ArgumentParser(prog="make simulate ARGS=", description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="one of each kind to a seed (default: %(default)s)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seed", type=int, help="play this one seed, and kill no server")
    parser.add_argument("--kills", type=int, default=50, help="of a real server (default: %(default)s)")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--postgres", action="store_true", help="on a PostgreSQL of its own, in one process")
    arguments = parser.parse_args()
    if arguments.seed is not None:
        arguments.first_seed, arguments.games, arguments.kills = arguments.seed, len(SCRIPTS), 0
    return arguments


def on_sqlite(seeds, processes):
    with runs.blank_folder() as blank, ProcessPoolExecutor(min(processes, len(seeds))) as pool:
        yield from pool.map(partial(runs.play_on_sqlite, blank), seeds)


def simulate(seeds, outcomes):
    tally, failed = Counter(), []
    began = said_at = time.monotonic()
    for played, outcome in enumerate(outcomes, start=1):
        tally.update(outcome.tally)
        if outcome.broken:
            failed.append(outcome.seed)
            print(outcome.report, end="\n\n", flush=True)
        if time.monotonic() - said_at > PROGRESS_EVERY_S:
            said_at = time.monotonic()
            print(f"{played * len(SCRIPTS)} of {len(seeds) * len(SCRIPTS)} games", flush=True)
    print(*summary(tally), sep="\n")
    if len(seeds) == 1:
        print(f"Fingerprint: {outcome.digest}")
    games, seconds = len(seeds) * len(SCRIPTS), time.monotonic() - began
    print(f"Seeds {seeds[0]} to {seeds[-1]}: {games} games in {seconds:.0f} s, {games / seconds:.1f} a second.")
    print(f"Failed seeds: {', '.join(map(str, failed))}" if failed else "No promise was broken.", flush=True)
    return not failed


def kill(kills, database_url):
    # Not in memory: the disk's pace decides where the kills land.
    environment = {"SMENA_DATABASE_URL": database_url} if database_url else {}
    with tempfile.TemporaryDirectory(prefix="smena-") as folder, closing(Server(Path(folder), **environment)) as server:
        print(kill_under_load(server, kills, database_url))


def main(arguments, postgres):
    seeds = range(arguments.first_seed, arguments.first_seed + ceil(arguments.games / len(SCRIPTS)))
    on_postgres = (runs.play_on_postgres(postgres, seed) for seed in seeds)
    if seeds and not simulate(seeds, on_postgres if postgres else on_sqlite(seeds, arguments.processes)):
        sys.exit(1)
    if arguments.kills:
        kill(arguments.kills, postgres and postgres.new_database())


if __name__ == "__main__":
    arguments = read_arguments()
    with closing(Postgres(durable=True).start()) if arguments.postgres else nullcontext() as postgres:
        main(arguments, postgres)
