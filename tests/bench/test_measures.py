"""The benchmark's own workings, at its smallest size. No figure is judged here."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bench import report
from tests.bench.slow_disk import SlowDisk
from tests.support.forking import ROOT

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("node") and shutil.which("cc")),
    reason="the benchmark needs Linux, Node and a C compiler",
)


def bench(*arguments, **environment):
    command = [sys.executable, "-m", "tests.bench", "--runs", "1", "--players", "64", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)


def figures_of(folder, *arguments):
    result = bench(*arguments, BENCH_JSON=str(folder / "figures.json"))
    assert result.returncode == 0, result.stderr
    return json.loads((folder / "figures.json").read_text())


def test_duels_are_played_to_their_ends_on_both_servers_and_on_a_slow_disk(tmp_path):
    figures = figures_of(tmp_path, "--only", "races")
    assert {"duels_vs_boardgame", "slow_disk_vs_usual"} <= figures.keys()
    assert figures["race_fsyncs"] > 0
    assert figures["slow_disk_fsyncs"] > 0


def test_another_smena_takes_the_compared_measures_and_no_others(tmp_path):
    installed = Path(sys.executable).with_name("smena")
    figures = figures_of(tmp_path, "--only", "http", "duels", "--against", str(installed))
    assert {"codes_vs_other", "matching_vs_other", "duel_moves_per_s"} <= figures.keys()
    assert "other_duel_moves_per_s" not in figures


@pytest.mark.parametrize("name", ["no-such-revision", "README.md", "docs"])
def test_what_is_neither_a_program_nor_a_revision_is_refused(name):
    result = bench("--against", name)
    assert result.returncode == 2
    assert "neither a program nor a git revision" in result.stderr


@pytest.mark.parametrize("delay_ms", [0, 5])
def test_the_slow_disk_counts_and_delays_both_kinds_of_sync(tmp_path, delay_ms):
    disk = SlowDisk(tmp_path)
    script = "import os; file = os.open('file', os.O_CREAT | os.O_WRONLY); os.fsync(file); os.fdatasync(file)"
    with disk.slowed(delay_ms) as counts:
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | disk.environment, check=True)
    assert counts.calls == 2
    assert counts.waited_ns >= 2 * delay_ms * 1_000_000
    assert bool(counts.waited_ns) == bool(delay_ms)


def test_a_ratio_is_taken_within_each_run_and_only_with_both_its_sides():
    runs = [
        {"restart_s": 1, "other_restart_s": 4, "duels_matched_s": 1},
        {"restart_s": 3, "other_restart_s": 4},
        {"restart_s": 2, "other_restart_s": 2},
    ]
    summary = report.summarise([report.with_ratios(run) for run in runs])
    assert summary["restart_vs_other"] == [0.25, 0.75, 1]
    assert "matching_vs_other" not in summary
    assert "at most 0.5  MISSED" in report.render(summary, {})
