"""The shape of each kind's whole view: what its scenario says that it returns, and what `scenarios.views` adds."""

from functools import cache, reduce
from operator import or_
from types import new_class
from typing import Any, Literal, get_args, get_type_hints

from typing_extensions import TypedDict, is_typeddict

from runtime.kind import AnyKind
from scenarios.contract import Json
from scenarios.lifecycle import AnyScenario
from scenarios.shapes import CommonPart, CommonPublic, CommonStaff, EmptyPart, Heading, ShownNotice
from scenarios.state import Role


class ViewHeading(Heading):
    """What the engine adds to the heading."""

    game: int
    seq: int


def view_shape(kind: AnyKind) -> Any:
    name = kind.name.title().replace("_", "") + "View"
    return _typed_dict(name, (ViewHeading, parts_shape(type(kind.scenario))), {"kind": Literal[kind.name]})


@cache
def parts_shape(scenario: type[AnyScenario]) -> Any:
    """The shape of what `scenarios.views.parts` returns."""
    parts = {
        "role": Role | None,
        "public": _part(scenario.public_view, CommonPublic) | EmptyPart,
        "me": _part(scenario.seat_view, CommonPart) | None,
        "staff": _part(scenario.staff_view, CommonStaff) | EmptyPart | None,
        "notices": list[ShownNotice],
    }
    return _typed_dict(f"{scenario.__name__}Parts", (TypedDict,), parts)


def _part(view: object, common: object) -> Any:
    """A view that is declared as neither a TypedDict nor a union of them may hold anything."""
    declared = get_type_hints(view).get("return", Json)
    variants = get_args(declared) or [declared]
    if not all(map(is_typeddict, variants)):
        return Json
    return reduce(or_, (_typed_dict(own.__name__, (own, common), {}, own.__doc__) for own in variants))


def _typed_dict(name: str, bases: tuple[object, ...], fields: Json, doc: str | None = None) -> Any:
    body = {"__annotations__": fields, "__doc__": doc, "__module__": __name__}
    return new_class(name, bases, exec_body=lambda namespace: namespace.update(body))
