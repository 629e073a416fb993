"""Holds real views to their declared shapes."""

import json
from functools import cache

from pydantic import TypeAdapter

from player.api.view_shapes import parts_shape

_adapter = cache(TypeAdapter)


def check_shape(shape, value):
    """As it goes on the wire, with no field missing or undeclared, and no value of another type."""
    _adapter(shape).validate_json(json.dumps(value), strict=True, extra="forbid")


def checked_parts(scenario, parts):
    """`parts` is what `scenarios.views.parts` has returned."""
    check_shape(parts_shape(type(scenario)), parts)
    return parts
