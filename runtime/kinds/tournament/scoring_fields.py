"""The form fields for what a table counts: points, and the order of the tie-breaks."""

import re
from typing import Any

from flask_babel import gettext, lazy_gettext
from pydantic import TypeAdapter, ValidationError
from wtforms import Field
from wtforms.widgets import TextInput

from scenarios.points import read_number
from scenarios.tournament.formats.royale import MOST_IN_ROYALE
from scenarios.tournament.formats.scoring import MOST_POINTS, Halves, MatchPoints, plain

TIEBREAK_NAMES = {
    "head_to_head": lazy_gettext("Points among the tied"),
    "difference": lazy_gettext("Score difference"),
    "scored": lazy_gettext("Goals or points scored"),
    "wins": lazy_gettext("Number of wins"),
    "buchholz": lazy_gettext("Buchholz: the opponents’ points"),
}
_HALVES: TypeAdapter[float] = TypeAdapter(Halves)


def read_points(typed: str) -> float:
    """WTForms shows a ValueError beside its field."""
    try:
        return _HALVES.validate_python(read_number(typed.replace("½", ".5")))
    except ValidationError:
        raise ValueError(gettext("Points are whole or half numbers from 0 to %(most)s.", most=MOST_POINTS)) from None


class PointsField(Field):
    widget = TextInput()
    data: Any

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = read_points(valuelist[0])

    def _value(self) -> str:
        return self.raw_data[0] if self.raw_data else str(plain(self.data))


class PlacePointsField(Field):
    """Typed as “10 6 5”, “10, 6, 5” or “10,6,5”. Between spaces, a comma may be a decimal one."""

    widget = TextInput()
    data: Any

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            typed = valuelist[0].strip(" ,;")
            numbers = re.split(r",?[\s;]+" if " " in typed else "[,;]", typed)
            if len(numbers) > MOST_IN_ROYALE:
                raise ValueError(gettext("This format takes at most %(limit)s entrants.", limit=MOST_IN_ROYALE))
            self.data = list(map(read_points, numbers))

    def _value(self) -> str:
        return self.raw_data[0] if self.raw_data else " ".join(str(plain(points)) for points in self.data)


class Boxes(Field):
    """Several boxes under one name. With all of them empty its data is None, which leaves it to the format."""

    data: Any
    size: int

    def texts(self) -> list[str]:
        """One for each box."""
        return [*(self.raw_data or self._stored_texts()), *[""] * self.size][: self.size]

    def _stored_texts(self) -> list[str]:
        raise NotImplementedError

    def _value(self) -> str:
        return ", ".join(filter(None, self.texts()))


class MatchPointsField(Boxes):
    size = len(MatchPoints.model_fields)

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            typed = zip(MatchPoints.model_fields, self.texts(), strict=True)
            given = {name: read_points(text) for name, text in typed if text.strip()}
            self.data = MatchPoints(**given).model_dump() if given else None

    def _stored_texts(self) -> list[str]:
        return [str(plain(self.data[name])) for name in MatchPoints.model_fields] if self.data else []


class TiebreaksField(Boxes):
    size = len(TIEBREAK_NAMES)
    names = TIEBREAK_NAMES

    def process_formdata(self, valuelist: list[str]) -> None:
        if not TIEBREAK_NAMES.keys() >= set(filter(None, valuelist)):
            raise ValueError(gettext("Choose a tie-break from the list."))
        if valuelist:
            self.data = list(filter(None, self.texts())) or None

    def _stored_texts(self) -> list[str]:
        return list(self.data or ())

    def _value(self) -> str:
        return ", ".join(str(TIEBREAK_NAMES[name]) for name in self.data or ())
