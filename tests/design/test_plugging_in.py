"""Shared code names no game, no game names another, and a package only re-exports."""

import ast
import re
from pathlib import Path

import pytest

import models
from runtime.kinds.registry import KINDS
from runtime.moved import MOVED

ROOT = Path(__file__).parents[2]
LAYERS = ("console", "player", "runtime", "scenarios", "static", "templates")
LISTS = ("runtime/kinds/registry.py", "player/kinds.py", "console/kinds.py")
# The past cannot be renamed, and the catalogue is in parts for its translators.
MAY_NAME_ANY = (*LISTS, "runtime/migrations/", "runtime/moved.py", "runtime/translations/", "static/vendor/")
# Tables that belong to one game without carrying its name.
OWN_TABLES = {"knockout": ["Winner"]}
# A name that is also a plain English word counts only in a path, beside “kind”, or in its kind's class.
PLAIN_WORDS = ("judged", "quiz")
THE_PRODUCT = re.compile("a camp or a tournament|tournament site")

FILES = {
    name: THE_PRODUCT.sub("", path.read_text("utf-8"))
    for path in [ROOT / "app.py", *(path for layer in LAYERS for path in (ROOT / layer).rglob("*.*"))]
    if path.suffix in (".py", ".html", ".js", ".ts", ".css", ".svg")
    and not (name := path.relative_to(ROOT).as_posix()).startswith(MAY_NAME_ANY)
}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, each.name) for each in node.names)


def names(kind, text):
    if kind in PLAIN_WORDS:
        folder = "console|player|scenarios|kinds|admin|js|css|icons"
        return re.search(rf"({folder})[./]{kind}\b|(kind|KINDS)[ =!:\[]+[\"']{kind}\b|{kind.title()}Kind", text)
    return kind in text.lower()


@pytest.mark.parametrize("kind", KINDS)
def test_only_its_own_files_name_a_game(kind):
    own = re.compile(rf"/{kind}[/.-]")
    others = {name: text for name, text in FILES.items() if not own.search(name)}
    assert len(others) < len(FILES)
    assert [name for name, text in others.items() if names(kind, text)] == []
    tables = {("models", getattr(models, table).__name__) for table in OWN_TABLES.get(kind, ())}
    assert [
        name for name, text in others.items() if tables and name.endswith(".py") and tables & {*imports(text)}
    ] == []


def test_the_three_lists_hold_the_same_games():
    from console.kinds import GAMES as IN_CONSOLE
    from player.kinds import GAMES as FOR_PLAYERS

    assert list(KINDS) == [game.kind for game in IN_CONSOLE] == [game.kind for game in FOR_PLAYERS]


def test_no_package_holds_logic():
    def only_re_exports(statement):
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return is_docstring or isinstance(statement, ast.ImportFrom) or ast.unparse(statement).startswith("__all__ = [")

    packages = {name: ast.parse(text).body for name, text in FILES.items() if name.endswith("__init__.py")}
    assert packages
    assert [name for name, body in packages.items() if not all(map(only_re_exports, body))] == []


def test_the_source_uses_no_old_path():
    def is_old(module, name):
        return bool({module, f"{module}.{name}", f"{module}:{name}"} & MOVED.keys())

    sources = {name: text for name, text in FILES.items() if name.endswith(".py")}
    assert [(name, *each) for name, text in sources.items() for each in imports(text) if is_old(*each)] == []
