"""The tick boxes that games add to a shared form."""

from collections.abc import Iterable

from flask_babel.speaklater import LazyString
from wtforms import BooleanField

from runtime.kind import Box
from runtime.web.forms import BaseForm
from runtime.web.language import say


def add_boxes(form: type[BaseForm], boxes: Iterable[Box], *, ticked: bool = False) -> None:
    for box in boxes:
        label, description = LazyString(say, box.label), LazyString(say, box.description)
        setattr(form, box.name, BooleanField(label, description=description, default=ticked))
