"""Checks outside data against a pydantic model, and says what is wrong in words from the catalogue."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scenarios.refusals import Invalid, Text

Shape = TypeVar("Shape", bound=BaseModel)

FAULTS_SHOWN = 10
MOST_FAULTS_READ = 25_000  # pydantic hands over all or none, and more would hold up the games


def parse(shape: type[Shape], data: object) -> Shape:
    if not isinstance(data, dict):
        raise Invalid("invalid", Text("Send a JSON object."))
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        if (count := error.error_count()) > MOST_FAULTS_READ:
            raise Invalid("invalid", Text("Too many values are wrong to list them: %(count)s.", count=count)) from None
        faults = [
            Text("“%(field)s”: %(fault)s", field=_path(detail), fault=_fault(detail))
            for detail in error.errors(include_url=False, include_input=False)[:FAULTS_SHOWN]
        ]
        raise Invalid("invalid", Text("Some values cannot be accepted."), problems=faults) from None


def _path(detail: ErrorDetails) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"]).lstrip(".")[:200]


def _fault(detail: ErrorDetails) -> Text:
    limit = next(iter(detail.get("ctx", {}).values()), "")
    kind = detail["type"]
    if kind in ("too_long", "too_short"):
        limit = detail["ctx"].get("max_length") or detail["ctx"].get("min_length")
    faults = {
        "missing": Text("This value is required."),
        "extra_forbidden": Text("There is no such field."),
        "string_too_short": Text("This value is required."),
        "string_too_long": Text("The longest allowed is %(limit)s characters.", limit=limit),
        "string_type": Text("It must be text, in quotes."),
        "string_pattern_mismatch": Text("It has a character that is not allowed."),
        "too_long": Text("The most items allowed is %(limit)s.", limit=limit),
        "too_short": Text("The fewest items allowed is %(limit)s.", limit=limit),
        "greater_than_equal": Text("It must be at least %(limit)s.", limit=limit),
        "less_than_equal": Text("It must be at most %(limit)s.", limit=limit),
        "literal_error": Text("It must be one of: %(limit)s.", limit=str(limit).replace(" or ", ", ")),
        "int": Text("It must be a whole number."),
        "bool": Text("It must be true or false."),
        "list": Text("It must be a list."),
        "model": Text("It must be a JSON object."),
        "datetime": Text("It must be a time in ISO 8601, such as 2027-07-01T21:00:00+03:00."),
    }
    kind = "literal_error" if kind == "enum" else kind
    return faults.get(kind) or faults.get(kind.partition("_")[0]) or Text("This value is not allowed.")
