"""The marks that say, of each text in a command or an event, what becomes of it when its author is erased.

    text: Personal[str]                     becomes "…"
    room: Annotated[Room, ErasedTo({})]     becomes this JSON, which the field's type must accept
    screenshot: PersonalFile                becomes null, and the game's stored file of that name is deleted
    team: PersonalName[str]                 names a side, and becomes its author's number: "#42"
    team: QuotedName[str]                   repeats a side's name, and is renamed with it
    title: Authored[str]                    becomes "…", but only with its author
    quest: Impersonal[Quest]                stays

The author is whoever sent the command, but what an announcement copies into the journal is the host's. A mark covers
every text inside its field that has no mark of its own. It changes neither the JSON nor its schema.

In the games of an erased shift all but the last two go whoever wrote them, since a child may be named in any.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

GONE = "…"


@dataclass(frozen=True, eq=False)
class ErasedTo:
    """Replaces the whole value that it marks. No score may follow from that value."""

    blank: object
    names_file: bool = False
    only_with_author: bool = False  # it is the game itself, which staff may want to play again


class Mark(Enum):
    IMPERSONAL = auto()
    PERSONAL_NAME = auto()
    QUOTED_NAME = auto()


Marked = TypeVar("Marked")

Personal = Annotated[Marked, ErasedTo(GONE)]
Authored = Annotated[Marked, ErasedTo(GONE, only_with_author=True)]
PersonalFile = Annotated[str | None, ErasedTo(None, names_file=True)]
PersonalName = Annotated[Marked, Mark.PERSONAL_NAME]
QuotedName = Annotated[Marked, Mark.QUOTED_NAME]
Impersonal = Annotated[Marked, Mark.IMPERSONAL]

EACH = "*"  # in a path: every item of a list, or every value of a dict
KEYS = "<keys>"  # in a path: a dict's keys. They cannot be erased one by one

Path = tuple[str | int, ...]


class Place(NamedTuple):
    """Where a model's JSON may hold text."""

    path: Path
    mark: ErasedTo | Mark | None
    annotation: Any


def places_of(model: type[BaseModel]) -> tuple[Place, ...]:
    return tuple(_places(model, (), None))


@cache
def personal_places(model: type[BaseModel]) -> tuple[Place, ...]:
    return tuple(place for place in places_of(model) if place.mark not in (None, Mark.IMPERSONAL))


def _places(annotation: Any, path: Path, mark: ErasedTo | Mark | None) -> Iterator[Place]:
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
        mark = next((note for note in reversed(notes) if isinstance(note, ErasedTo | Mark)), mark)
    parts = None if isinstance(mark, ErasedTo) else _parts(annotation)
    if parts is None:
        yield Place(path, mark, annotation)
    for steps, part in parts or ():
        yield from _places(part, path + steps, mark)


def _parts(annotation: Any) -> list[tuple[Path, Any]] | None:
    """The types inside a type, and the way to each. None for a text, and for whatever may turn out to be one."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return []
    if origin in (Union, UnionType):
        return [((), member) for member in arguments]
    if origin is tuple and ... not in arguments:
        return [((index,), item) for index, item in enumerate(arguments)]
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return [((KEYS,), arguments[0]), ((EACH,), arguments[1])]
    if isinstance(origin, type) and issubclass(origin, Collection):
        return [((EACH,), arguments[0])]
    return _fields(annotation) if isinstance(annotation, type) else None


def _fields(cls: type) -> list[tuple[Path, Any]] | None:
    if issubclass(cls, int | float | Enum | NoneType):
        return []
    if issubclass(cls, BaseModel):
        return [((name,), field.rebuild_annotation()) for name, field in cls.model_fields.items()]
    # A dataclass, a TypedDict, or a named tuple, which is stored as a list.
    hints = get_type_hints(cls, include_extras=True).items()
    return [((index if issubclass(cls, tuple) else name,), hint) for index, (name, hint) in enumerate(hints)] or None
