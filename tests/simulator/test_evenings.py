"""The quick batch. `make simulate` plays the long one."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from scenarios.tournament.formats.registry import FORMATS
from tests.simulator import runs
from tests.simulator.scripts import SCRIPTS
from tests.simulator.stage import Fault
from tests.simulator.summary import never_played
from tests.support.server import ROOT, environment

QUICK_SEEDS = range(16)
SPARE_SEEDS = range(16, 100)  # until all is reached, since any change of a game deals the faults and modes anew
OTHER_FAULTS = ("duplicate command", "late command", "lost emit", "restart", "closed lid")
RUSHES = ("rush in one game", "rush across games", "fault in a shared commit")
POSTGRES_SEEDS = (101, 102)


def test_no_promise_is_broken_in_any_game_or_mode(play):
    tally, faults = Counter(), (*Fault, *OTHER_FAULTS, *RUSHES)
    for seed in (*QUICK_SEEDS, *SPARE_SEEDS):
        if seed in SPARE_SEEDS and all(tally["faults", fault] for fault in faults) and not never_played(tally):
            break
        outcome = play(seed)
        assert not outcome.broken, outcome.report
        tally.update(outcome.tally)
    # A simulator that only got refusals, or whose faults never struck, would pass too.
    for script in SCRIPTS:
        assert tally["games", script.kind, "FINISHED"] > len(QUICK_SEEDS) / 2
    for fault in faults:
        assert tally["faults", fault], fault
    assert not never_played(tally)
    for key in FORMATS:
        assert tally["modes", "tournament", f"format {key}"], key


@pytest.mark.parametrize("seed", POSTGRES_SEEDS)
def test_no_promise_is_broken_on_postgres(postgres, seed):
    outcome = runs.play_on_postgres(postgres, seed)
    assert not outcome.broken, outcome.report


def test_a_seed_gives_the_same_run_in_another_process(play):
    command = [sys.executable, "-m", "tests.simulator", "--seed", "3"]
    env = environment(PYTHONHASHSEED="1")
    printed = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=True).stdout
    assert re.search(r"Fingerprint: (\w+)", printed)[1] == play(3).digest != play(4).digest
