"""Finds the `SCRIPT` of each registered game, in tests/KIND/script.py."""

from importlib import import_module

from runtime.kinds.registry import KINDS

SCRIPTS = tuple(import_module(f"tests.{kind}.script").SCRIPT for kind in KINDS)
