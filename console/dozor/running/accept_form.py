"""The form that words an `accept_code` command for its preview."""

from flask import request
from flask_babel import gettext, lazy_gettext
from wtforms import BooleanField, SelectChoice, SelectField, StringField
from wtforms.validators import Length

from console.fields import number_field
from runtime.web.forms import BaseForm, clean, required
from scenarios.dozor.accepting import likely_fix
from scenarios.dozor.commands import AcceptCode
from scenarios.dozor.play import Play
from scenarios.dozor.publishing import edition
from scenarios.dozor.quest import CODE_LENGTH, HIGHEST_VALUE, Code, Point, Settings


class AcceptForm(BaseForm):
    code = StringField(lazy_gettext("The code as teams see it"), [required(), Length(max=CODE_LENGTH)], [clean])
    instead_of = SelectField(lazy_gettext("It counts as"), default="")
    keep_old = BooleanField(lazy_gettext("The old spelling still counts too"))
    points = number_field(
        lazy_gettext("Points"),
        -HIGHEST_VALUE,
        HIGHEST_VALUE,
        optional=True,
        description=lazy_gettext("Leave it empty to keep what the code is worth."),
    )

    def command(self, point: Point) -> AcceptCode:
        typed, instead_of = self.code.data or "", self.instead_of.data or None
        if (points := self.points.data) is None:
            index = point.index_of(instead_of or typed)
            points = point.least_worth if index is None else point.codes[index].points
        return AcceptCode(
            point=point.id,
            code=typed,
            points=points,
            instead_of=instead_of,
            keep_old=self.keep_old.data,
            edition=edition(point.codes),
        )


def _named(code: Code, rules: Settings) -> str:
    name = f"{code.label}: {code.value}" if code.label else code.value
    return f"{name} ({code.points:+})" if rules.ranking == "score" else name


def accept_form(play: Play, point: Point) -> AcceptForm:
    """A link that names only the code gets the likeliest fix filled in."""
    chosen = request.args.copy()
    if "instead_of" not in chosen:
        chosen["keep_old"] = "y"
        if typed := clean(chosen.get("code"))[:CODE_LENGTH]:
            chosen["instead_of"] = likely_fix(play, point, typed).instead_of or ""
    form = AcceptForm(chosen)
    form.instead_of.choices = [
        SelectChoice("", gettext("A new bonus code")),
        *(SelectChoice(code.value, _named(code, play.quest.settings)) for code in point.codes),
    ]
    return form
