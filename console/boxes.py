"""Adds to a shared form the tick boxes that games declare."""

from collections.abc import Iterable
from typing import TypeVar

from wtforms import BooleanField

from runtime.kind import Box
from runtime.web.forms import BaseForm
from runtime.web.language import say

Form = TypeVar("Form", bound=BaseForm)


def with_boxes(form: type[Form], boxes: Iterable[Box], *, default: bool = False) -> type[Form]:
    fields = {
        box.name: BooleanField(say(box.label), description=say(box.description), default=default) for box in boxes
    }
    return type(form.__name__, (form,), fields)
