"""The check of the scripts in `make lint` is not hollow: it finds faults planted in a copy of the project."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT, environment

TSC = ROOT / "node_modules" / ".bin" / "tsc"
COPIED = ("player", "runtime", "scenarios", "static", "tests/typecheck", "models.py", "tsconfig.json")

# (game, a line of its shapes.py, what it becomes). Each game loses one field, and has another renamed.
CHANGED_SHAPES = [
    ("boom", "shared_device: bool", "one_device: bool"),
    ("boom", "solution: NotRequired[str]", ""),
    ("dozor", "cut_short: bool", "stopped: bool"),
    ("dozor", "needed: int | None", ""),  # read only through a text's %(needed)s
    ("duel", "turns_won: int", "wins: int"),
    ("duel", "waiting_for: Who | None", ""),
    ("knockout", "players_left: int", "still_in: int"),
    ("knockout", "won: bool", "pass"),
]
# (script, what it says, the typo, what tsc must name)
TYPOS = [
    ("boom/arena.js", "settings.penalty_s", "settings.penalty_ms", "penalty_ms"),
    ("dozor/game.js", "me.may_arrive", "me.can_arrive", "can_arrive"),
    ("duel/game.js", 'type: "leave"', 'type: "laeve"', "laeve"),
    ("knockout/game.js", '=== "champion"', '=== "champoin"', "champoin"),
    ("game-page.js", "view.auto_start", "view.autostart", "autostart"),
]


def plant(path, old, new):
    text = path.read_text("utf-8")
    assert old in text, f"{path.name} no longer says {old}"
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What tsc says with all the faults planted at once, each complaint as one text."""
    if not TSC.exists():
        pytest.skip("tsc is not installed; run npm install")
    copy = tmp_path_factory.mktemp("project")
    for name in COPIED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    (copy / "node_modules").symlink_to(ROOT / "node_modules")
    for game, old, new in CHANGED_SHAPES:
        plant(copy / "scenarios" / game / "shapes.py", f"    {old}\n", f"    {new}\n")
    for script, old, new, _ in TYPOS:
        plant(copy / "static" / "js" / script, old, new)
    declare = [sys.executable, "-m", "tests.typecheck", ".types_cache"]
    subprocess.run(declare, cwd=copy, env=environment(PYTHONPATH=str(copy)), check=True)
    checked = subprocess.run([TSC, "--pretty", "false"], cwd=copy, capture_output=True, encoding="utf-8")
    assert checked.returncode
    return re.split(r"\n(?! )", checked.stdout)


def unnoticed(complaints, faults):
    """`faults` are (how a script's path begins, the name that a complaint about it must quote)."""
    return [
        (path, name)
        for path, name in faults
        if not any(each.startswith(f"static/js/{path}") and re.search(f"['\"]{name}['\"]", each) for each in complaints)
    ]


def test_a_changed_shape_and_a_typo_fail_the_check_in_every_game(complaints):
    lost_fields = [(f"{game}/", old.partition(":")[0]) for game, old, _ in CHANGED_SHAPES]
    assert unnoticed(complaints, lost_fields) == []
    assert unnoticed(complaints, [(script, name) for script, _, _, name in TYPOS]) == []


def test_no_script_opts_out():
    escape = re.compile(r"@ts-(nocheck|ignore|expect-error)|@\w+ \{([*?]|.*\bany\b.*)\}")
    scripts = sorted((ROOT / "static" / "js").rglob("*.js"))
    assert scripts
    assert [script.name for script in scripts if escape.search(script.read_text("utf-8"))] == []
