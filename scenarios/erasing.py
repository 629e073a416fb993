"""Follows the marks of scenarios/personal.py through what one game has stored."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from pydantic import BaseModel

from scenarios.contract import Json
from scenarios.events import Announced, Event, StatusChanged
from scenarios.personal import EACH, ErasedTo, Mark, Path, personal_places


def concerns_erasure(event: type[Event]) -> bool:
    """Whether an `Eraser` must be shown the events of this type."""
    return event in (Announced, StatusChanged) or bool(personal_places(event))


def blanks_of(model: type[BaseModel]) -> Json:
    """What replaces each of the model's own fields that goes as a whole."""
    places = personal_places(model)
    return {str(path[0]): mark.blank for path, mark, _ in places if isinstance(mark, ErasedTo) and len(path) == 1}


def name_fields_of(model: type[BaseModel]) -> set[str]:
    """The model's own fields that hold the names of sides."""
    return {str(path[0]) for path, mark, _ in personal_places(model) if isinstance(mark, Mark)}


class Eraser:
    """Takes one game's events in their order, and gives each back without what the erased people wrote in it."""

    def __init__(self, people: Collection[int], nameless: Callable[[int], str], meant: Mapping[str, int]) -> None:
        """`meant` has the accounts that names are known to stand for. Such a name is theirs, whoever typed it."""
        self.files: list[str] = []  # the stored files that the erased fields named
        self.new_names: dict[str, str] = {}  # of the sides, by their old ones
        self._people = people
        self._nameless = nameless
        self._meant = {name: account for name, account in meant.items() if account in people}
        self._announcing_host: int | None = None

    def event(self, event: type[Event], data: Json, actor: int | None) -> Json:
        # An announcement runs from Announced to its change of status. The server or staff may send it for the host.
        if event is Announced:
            self._announcing_host = data["host"]
        elif event is StatusChanged:
            self._announcing_host = None
        return self.written_by(self._announcing_host or actor, event, data)

    def written_by(self, author: int | None, model: type[BaseModel], data: Json) -> Json:
        """`data` may lack some fields of `model`, and have others."""
        erased = author if author in self._people else None
        for path, mark, _ in personal_places(model):
            if mark is Mark.QUOTED_NAME:
                data = _changed(data, path, lambda name, _: self.new_names.get(name, name))
            elif mark is Mark.PERSONAL_NAME:
                data = _changed(data, path, partial(self._name, erased))
            elif isinstance(mark, ErasedTo) and erased is not None:
                data = _changed(data, path, partial(self._blank, mark))
        return data

    def _name(self, erased: int | None, name: str, positions: Path) -> str:
        """Sides are told apart by name, so the names of a list are numbered: #42-1, #42-2."""
        if (erased := self._meant.get(name, erased)) is None:
            self.new_names.pop(name, None)  # it was given up, and someone who stays has taken it
            return name
        self.new_names[name] = "-".join([self._nameless(erased), *map(str, positions)])
        return self.new_names[name]

    def _blank(self, mark: ErasedTo, value: Any, _positions: Path) -> object:
        if mark.names_file:
            self.files.append(value)
        return mark.blank


def _changed(value: Any, path: Path, change: Callable[[Any, Path], object], positions: Path = ()) -> Any:
    """A copy with `change` made wherever `path` leads. `positions` count from 1, in each list or dict on the way."""
    if not path:
        return None if value is None else change(value, positions)
    if not isinstance(value, dict | list):
        return value
    step, rest = path[0], path[1:]
    items = dict(value) if isinstance(value, dict) else dict(enumerate(value))
    for position, (key, item) in enumerate(items.items(), start=1):
        if step in (key, EACH):
            items[key] = _changed(item, rest, change, (*positions, position) if step == EACH else positions)
    return items if isinstance(value, dict) else list(items.values())
