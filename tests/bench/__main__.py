"""The benchmark: real games on the real server, beside its peers. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import os
import resource
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from tests.bench import baselines, camp, cluster, json_api, knockout, other, probes, quiz, races, report, staff
from tests.bench.stage import Stage

# In the order that they run. The relays follow the knockout, whose message size they copy.
GROUPS = {
    "knockout": knockout,
    "quiz": quiz,
    "baselines": baselines,
    "races": races,
    "json_api": json_api,
    "camp": camp,
    "staff": staff,
    "cluster": cluster,
}
MEASURES = [measure for group in GROUPS.values() for measure in group.MEASURES]
LONGEST_GROUP_S = 900


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    names = list(dict.fromkeys([*GROUPS, *MEASURES]))
    parser.add_argument("--only", nargs="+", choices=names, default=MEASURES, metavar="NAME", help=", ".join(names))
    parser.add_argument("--against", type=other.program, metavar="SMENA", help="another `smena`, or a git revision")
    parser.add_argument("--runs", type=int, default=3, help="default: 3")
    sizes = [2**power for power in range(6, 14)]
    parser.add_argument("--players", type=int, choices=sizes, default=4096, help="scales every measure (default: 4096)")
    parser.add_argument("--turn-s", type=int, default=2, help="of `lost`; `fanout` doubles it (default: 2)")
    parser.add_argument("--folder", type=Path, default=Path("/var/tmp"), help="on a real disk (default: /var/tmp)")
    parser.add_argument("--profile", type=Path, metavar="DIR", help="record the server with py-spy, a file a measure")
    parser.add_argument("--profile-format", choices=("flamegraph", "speedscope", "raw"), default="flamegraph")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark reads CPU and memory as Linux gives them")
    if options.runs < 1 or options.turn_s < 2:
        parser.error("--runs must be at least 1, and --turn-s at least 2")
    if not options.folder.is_dir() or probes.file_system(options.folder) in ("tmpfs", "ramfs"):
        parser.error(f"{options.folder} is not a folder on a disk, where a commit has its real cost: give --folder")
    options.only = {each for name in options.only for each in (GROUPS[name].MEASURES if name in GROUPS else [name])}
    if "console" in options.only:
        options.only.update(camp.CONSOLE_NEEDS)
    if "duels" in options.only:
        options.only.add("matching")
    return options


async def run_once(ours):
    """The other Smena takes each group straight after this one."""
    stages = [ours, ours.of_other()] if ours.options.against else [ours]
    for (name, group), stage in product(GROUPS.items(), stages):
        if stage.wants(*group.MEASURES):
            async with stage.attempting(name, LONGEST_GROUP_S):
                await group.run(stage)
            gc.collect()


def main():
    options, began, runs, failures = parse_options(), time.monotonic(), [], []
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # a pause of the load process would be charged to the server
    with tempfile.TemporaryDirectory(prefix="smena-bench-", dir=options.folder) as scratch:
        machine = probes.describe_machine(Path(scratch))
        for number in range(1, options.runs + 1):
            print(f"Run {number} of {options.runs}, {options.players:,} players", file=sys.stderr)
            asyncio.run(run_once(stage := Stage(options, Path(scratch))))
            runs.append(report.with_ratios(stage.figures))
            failures += stage.failures
    summary = report.summarise(runs)
    print(report.render(summary, machine), *failures, sep="\n")
    print(f"{options.players:,} players, runs: {options.runs}, {time.monotonic() - began:.0f} s")
    if path := os.environ.get("BENCH_JSON"):
        about = {"players": options.players, "machine": machine, "runs": runs, "failures": failures}
        Path(path).write_text(json.dumps(report.medians(summary) | about, indent=2) + "\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
