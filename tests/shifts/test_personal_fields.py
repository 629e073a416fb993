"""Every text that a game stores says whether it is personal."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_origin

import pytest
from pydantic import BaseModel, TypeAdapter, create_model
from typing_extensions import TypedDict

from runtime import audit
from runtime.erasure import BLANKS, GONE
from runtime.games import Envelope
from runtime.kinds.registry import KINDS
from scenarios.commands import Body
from scenarios.erasing import Eraser, blanks_of
from scenarios.events import EVENT_TYPES
from scenarios.personal import (
    EACH,
    KEYS,
    ErasedTo,
    Impersonal,
    Mark,
    Personal,
    PersonalFile,
    PersonalName,
    QuotedName,
    places_of,
)
from scenarios.state import Status


def descendants(cls):
    return [each for child in cls.__subclasses__() for each in (child, *descendants(child))]


def faults(model):
    """A mark on a dict's keys counts only if they stay."""
    for path, mark, annotation in places_of(model):
        if mark is None or (KEYS in path and mark is not Mark.IMPERSONAL):
            yield path, "unmarked"
        elif isinstance(mark, ErasedTo) and not accepts(annotation, mark.blank):
            yield path, "does not accept its blank"


def accepts(annotation, blank):
    try:
        TypeAdapter(annotation).validate_python(blank)
    except ValueError:
        return False
    return True


def holding(annotation):
    return create_model("Holder", field=annotation)


class Nested(BaseModel):
    said: str


@dataclass
class Plain:
    said: str


class Shaped(TypedDict):
    said: str


class Pair(NamedTuple):
    number: int
    said: str


def test_every_text_of_every_game_is_marked():
    # OpenAPI's description has a copy of each command in its envelope.
    models = [*EVENT_TYPES.values(), *(body for body in descendants(Body) if not issubclass(body, Envelope))]
    assert {body for kind in KINDS.values() for body in kind.commands.values()} < set(models)
    assert {model.__name__: found for model in models if (found := list(faults(model)))} == {}


@pytest.mark.parametrize(
    ("annotation", "path"),
    [
        (str, ()),
        (str | None, ()),
        (Any, ()),
        (dict, ()),
        (list[str], (EACH,)),
        (tuple[int, str], (1,)),
        (dict[int, list[Nested]], (EACH, EACH, "said")),
        (dict[str, int], (KEYS,)),
        (dict[Personal[str], int], (KEYS,)),
        (Plain, ("said",)),
        (Shaped, ("said",)),
        (Pair, (1,)),
    ],
)
def test_an_unmarked_text_is_found_however_deep_it_lies(annotation, path):
    assert list(faults(holding(annotation))) == [(("field", *path), "unmarked")]


@pytest.mark.parametrize("annotation", [int | None, Literal["a"], Status, dict[int, bool], Impersonal[list[Nested]]])
def test_what_is_no_text_or_lies_under_a_mark_needs_none(annotation):
    assert list(faults(holding(annotation))) == []


@pytest.mark.parametrize(
    "annotation", [Personal[list[str]], Annotated[Nested, ErasedTo({})], Annotated[str, ErasedTo(None)]]
)
def test_a_blank_that_would_not_replay_is_found(annotation):
    assert list(faults(holding(annotation))) == [(("field",), "does not accept its blank")]


def test_the_marks_are_followed_to_any_depth():
    class Line(BaseModel):
        said: Personal[str] | None
        picture: PersonalFile
        note: str

    class Chat(BaseModel):
        names: list[PersonalName[str]]
        lines: Impersonal[dict[int, list[Line]]]
        winner: QuotedName[Pair]

    def chat(names, said, picture):
        lines = [{"said": said, "picture": picture, "note": "stays"}, {"said": None, "picture": None, "note": ""}]
        return {"names": names, "lines": {"1": lines}, "winner": [1, names[1]]}

    typed, eraser = chat(["Аня", "Боря"], "привет", "a.png"), Eraser({7}, "#{}".format, {})
    assert (eraser.written_by(8, Chat, typed), eraser.files) == (typed, [])
    assert (eraser.written_by(7, Chat, typed), eraser.files) == (chat(["#7-1", "#7-2"], GONE, None), ["a.png"])
    assert eraser.written_by(8, Chat, typed) == typed, "someone who stays has taken the same names"


def test_a_personal_field_enters_the_audit_log_under_its_own_name():
    """That name is how erasure finds it there."""
    found = set()
    for body in {body for kind in KINDS.values() for body in kind.commands.values() if blanks_of(body)}:
        fields = {name: field for name, field in body.model_fields.items() if field.is_required()}
        required = {name: [] if get_origin(field.annotation) is list else 1 for name, field in fields.items()}
        text = body.model_construct(**required | {name: f"typed {name}" for name in blanks_of(body)}).describe()
        for part in audit.parts_of(text) if text else ():
            found |= {(name, value) for name, value in part.values.items() if str(value).startswith("typed ")}
    assert {("text", "typed text"), ("reason", "typed reason")} <= found
    assert [(name, value) for name, value in found if value != f"typed {name}"] == []


def test_the_first_releases_blanks_still_hold():
    assert {
        "message_sent": {"text": GONE},
        "dozor.code_judged": {"typed": GONE, "folded": GONE},
        "dozor.help_called": {"text": GONE},
        "tournament.reported": {"screenshot": None},
        "tournament.room_set": {"room": {}},
        "tournament.ruled": {"reason": ""},
    }.items() <= BLANKS.items()
