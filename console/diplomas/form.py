"""What the organiser chooses for one printing, and what is remembered for the next."""

import re

from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField, DateField, Field, RadioField, SelectField, StringField, ValidationError
from wtforms.validators import Length, Optional

from console.fields import MediaField, number_field, text_field
from runtime.pictures import LOGO
from runtime.web.forms import BaseForm, clean

LINE_LENGTH = 120
MOST_PLACES = 1000
MOST_SIGNATORIES = 3
MOST_NOMINATIONS = 300

# The plainest mark that the line has, so that a name may hold a hyphen and a nomination a colon.
_SEPARATORS = (r"\t", r"—|\s[–-]\s", r"[:;]")


def pairs(typed: str) -> list[tuple[str, str]]:
    """Each line that is not blank, in two parts. The second may be empty."""
    return [_split(line.strip()) for line in typed.splitlines() if line.strip()]


def _split(line: str) -> tuple[str, str]:
    first, second = next(
        (parts for mark in _SEPARATORS if len(parts := re.split(mark, line, maxsplit=1)) > 1), (line, "")
    )
    return " ".join(first.split()), " ".join(second.split())


def _check_lines(field: Field, most: int) -> None:
    if len(lines := pairs(field.data)) > most:
        raise ValidationError(gettext("There is room for up to %(most)s lines.", most=most))
    if long := next((part for line in lines for part in line if len(part) > LINE_LENGTH), None):
        raise ValidationError(gettext("“%(start)s…” is over %(most)s characters.", start=long[:30], most=LINE_LENGTH))


class Choices(BaseForm):
    """They travel in the page's address."""

    who = RadioField(lazy_gettext("Who gets them"))
    division = SelectField(lazy_gettext("Places are counted"), default="")
    places = number_field(lazy_gettext("Prize places"), 0, MOST_PLACES, default=3)
    for_all = BooleanField(lazy_gettext("Everyone else gets one for taking part"))
    event = StringField(lazy_gettext("Event"), [Length(max=LINE_LENGTH)], [clean])
    day = DateField(lazy_gettext("Date"), [Optional()])
    on_blanks = BooleanField(lazy_gettext("Text only, for ready-printed blanks"))


CHOICES = ("who", "division", "places", "for_all", "event", "day", "on_blanks")


class DiplomaForm(Choices):
    camp = StringField(lazy_gettext("Name of the camp"), [Length(max=LINE_LENGTH)], [clean])
    logo = MediaField(lazy_gettext("Logo"), fit=LOGO, description=lazy_gettext("It heads every page of the site too."))
    signatories = text_field(
        lazy_gettext("Who signs"),
        2000,
        description=lazy_gettext("A line for each, up to three: the post, a dash, and the name."),
    )
    nominations = text_field(
        lazy_gettext("Nominations"),
        MOST_NOMINATIONS * (2 * LINE_LENGTH + 5),
        description=lazy_gettext("A line for each diploma: who, a dash, and what for."),
    )
    unversioned = CHOICES

    def validate_signatories(self, field: Field) -> None:
        _check_lines(field, MOST_SIGNATORIES)

    def validate_nominations(self, field: Field) -> None:
        _check_lines(field, MOST_NOMINATIONS)
        if lone := next((who or what for who, what in pairs(field.data) if not (who and what)), None):
            raise ValidationError(gettext("“%(line)s” needs both who and what for, with a dash between.", line=lone))
