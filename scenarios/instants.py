"""Moves a game's whole state back in time, when the machine's clock has been set back.

An instant is known by its name: `deadline`, `at`, or one that ends in `_at`. A game that keeps one under any other name
moves it in its own `evolve`.
"""

from collections import deque
from dataclasses import FrozenInstanceError, fields, is_dataclass, replace
from typing import Any

from pydantic import BaseModel

from scenarios.state import Game


def set_back(game: Game[Any], by_ms: int) -> None:
    """A planned start is a time of day, and stays. A practice game's is only a few seconds' wait."""
    planned = game.starts_at
    _Mover(by_ms).moved(game)
    if not game.practice:
        game.starts_at = planned


class _Mover:
    """What can change is changed in place. What is frozen, such as an event, is replaced."""

    def __init__(self, by_ms: int) -> None:
        self._by_ms = by_ms
        # By id, each with its result. The original is kept, so that nothing else gets its id.
        self._met: dict[int, tuple[Any, Any]] = {}

    def moved(self, value: Any) -> Any:
        if value is None or isinstance(value, int | str):
            return value
        if id(value) not in self._met:
            self._met[id(value)] = value, value  # a state may refer back to itself
            self._met[id(value)] = value, self._move(value)
        return self._met[id(value)][1]

    def _move(self, value: Any) -> Any:
        if isinstance(value, list | deque | dict):
            for key, each in list(value.items() if isinstance(value, dict) else enumerate(value)):
                value[key] = self.moved(each)
        elif isinstance(value, BaseModel):
            if changes := self._changes(value, list(type(value).model_fields)):
                return value.model_copy(update=changes)
        elif is_dataclass(value) and not isinstance(value, type):
            changes = self._changes(value, [field.name for field in fields(value)])
            try:
                for name, new in changes.items():
                    setattr(value, name, new)
            except FrozenInstanceError:
                return replace(value, **changes)
        return value

    def _changes(self, record: object, names: list[str]) -> dict[str, Any]:
        changes = {}
        for name in names:
            old = getattr(record, name)
            is_instant = isinstance(old, int) and old > 0 and (name in ("at", "deadline") or name.endswith("_at"))
            if (new := old - self._by_ms if is_instant else self.moved(old)) is not old:
                changes[name] = new
        return changes
