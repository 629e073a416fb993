"""The one form for an award or a fine: who, how much, and why."""

from flask import request
from flask_babel import gettext, lazy_gettext
from wtforms import Field, StringField, ValidationError
from wtforms.validators import Length

from models import Account, Shift, ShiftAward, Team
from runtime.shifts.roster import ever_enrolled
from runtime.standings.awards import LONGEST_REASON
from runtime.standings.counting import MOST_POINTS
from runtime.standings.inputs import Given
from runtime.web.forms import BaseForm, clean, required
from runtime.web.numbers import points
from runtime.web.titles import team_title
from scenarios.points import read_hundredths, to_hundredths
from scenarios.refusals import Invalid, Text


class AwardForm(BaseForm):
    # The page draws the list: a roster is too long to make a choice object of each line.
    whom = StringField(lazy_gettext("To whom"), [required()])
    amount = StringField(lazy_gettext("How much"), [required()], filters=[clean])
    reason = StringField(lazy_gettext("What for"), [required(), Length(max=LONGEST_REASON)], filters=[clean])

    def validate_amount(self, field: Field) -> None:
        hundredths = read_hundredths(field.data)
        if not hundredths or abs(hundredths) > to_hundredths(MOST_POINTS):
            raise ValidationError(gettext("Type a number up to %(most)s, such as 5 or 2.5.", most=MOST_POINTS))

    @property
    def hundredths(self) -> int:
        """A minus makes a fine, and so does its button: some phones' keypads have no minus."""
        typed = read_hundredths(self.amount.data or "") or 0
        return -abs(typed) if "fine" in request.form else typed

    def receiver(self, shift: Shift) -> Team | Account:
        kind, _, number = (self.whom.data or "").partition("-")
        row_id = int(number) if number.isascii() and number.isdigit() and len(number) < 10 else 0
        found: Team | Account | None = None
        if kind == "team":
            found = Team.get_or_none(Team.id == row_id, Team.shift == shift, Team.only_for.is_null())
        elif kind == "player":
            found = Account.get_or_none(Account.id == row_id, ever_enrolled(Account.id, shift))
        if found is None:
            raise Invalid("invalid", Text("They are no longer in this shift. Choose again."), field="whom")
        return found


def receipt(whom: Team | Account, hundredths: int) -> str:
    """The list of awards is out of sight after a save, so a slip in the choice or the button must show here."""
    who = team_title(whom.name) if isinstance(whom, Team) else whom.name or whom.login
    said = {"who": who, "points": points(abs(hundredths) / 100)}
    if hundredths < 0:
        return str(gettext("A fine of %(points)s: %(who)s.", **said))
    return str(gettext("An award of %(points)s: %(who)s.", **said))


def taking_back(award: ShiftAward | Given) -> str:
    """The question."""
    return str(
        gettext("Take back “%(reason)s” (%(points)s)?", reason=award.reason, points=points(award.hundredths / 100))
    )
