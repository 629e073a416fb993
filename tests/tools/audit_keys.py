"""Adds new audit keys to the list of those that must stay: `python -m tests.tools.audit_keys`. It removes none."""

import ast
import json
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests" / "fixtures" / "audit_keys.json"


@cache
def sources():
    """{path: syntax tree}"""
    paths = (path for top in ("console", "player", "runtime", "scenarios") for path in (ROOT / top).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in sorted(paths)}


def calls(tree, *names):
    """Of the functions or methods with these names."""
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in found if getattr(call.func, "id", getattr(call.func, "attr", None)) in names]


def declared():
    """(key, sentence) of every Action and Phrase, wherever it is written."""
    found = (call for tree in sources().values() for call in calls(tree, "Action", "Phrase"))
    return [tuple(map(ast.literal_eval, call.args)) for call in found]


def places(sentence):
    return sorted(set(re.findall(r"%\((\w+)\)s", sentence)))


def kept():
    """{key: the values that its entries hold}"""
    return json.loads(KEPT.read_text("utf-8"))


if __name__ == "__main__":
    keys = {key: places(sentence) for key, sentence in declared()} | kept()
    lines = (f"  {json.dumps(key)}: {json.dumps(keys[key])}" for key in sorted(keys))
    KEPT.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
