"""The kit of each registered kind. tests/limits/test_access.py fails for a kind that has none."""

from importlib import import_module

from runtime.kinds.registry import KINDS
from tests.support.forking import ROOT

_FOUND = {name: import_module(f"tests.{name}.kit").KIT for name in KINDS if (ROOT / "tests" / name / "kit.py").exists()}
# Those with no file come first, since the server matches only players who are in no other game.
KITS = dict(sorted(_FOUND.items(), key=lambda item: item[1].file is not None))
FILES = {name: kit.file for name, kit in KITS.items() if kit.file}


def of_all_kits(name):
    """The items of one field, in a row."""
    return [item for kit in KITS.values() for item in getattr(kit, name)]
