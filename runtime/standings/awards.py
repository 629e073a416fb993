"""Awards and fines: points that staff give to a team or to a person outside any game."""

from models import Account, Shift, ShiftAward, Team
from runtime import audit
from runtime.database.transactions import transaction
from scenarios.points import from_hundredths
from scenarios.refusals import Conflict, Text
from scenarios.wording import Action, Phrase

MOST_AWARDS = 5000  # in one shift
LONGEST_REASON = 200

AWARDED = Action("shift.awarded", "An award of %(points)s in “%(shift)s”: %(whom)s")
FINED = Action("shift.fined", "A fine of %(points)s in “%(shift)s”: %(whom)s")
TAKEN_BACK = Action("shift.award_taken_back", "Took back an award or a fine of %(points)s in “%(shift)s”: %(whom)s")
A_TEAM = Phrase("award.team", "team “%(name)s”")
A_PERSON = Phrase("award.person", "player %(person)s")


def give(shift: Shift, whom: Team | Account, hundredths: int, reason: str, *, actor: int, now: int) -> ShiftAward:
    """A fine is negative."""
    with transaction():
        if Shift.get_by_id(shift.id).erased_at is not None:
            raise Conflict("already_erased", Text("This shift’s personal data is erased."))
        if ShiftAward.select().where(ShiftAward.shift == shift).count() >= MOST_AWARDS:
            text = Text("A shift can have at most %(most)s awards and fines.", most=MOST_AWARDS)
            raise Conflict("too_many_awards", text)
        to = {"team_id": whom.id, "team_name": whom.name} if isinstance(whom, Team) else {"account": whom}
        award: ShiftAward = ShiftAward.create(shift=shift, hundredths=hundredths, reason=reason, at=now, **to)
        _record(AWARDED if hundredths > 0 else FINED, award, abs(hundredths), actor, now)
    return award


def take_back(award: ShiftAward, *, actor: int, now: int) -> None:
    with transaction():
        if award.delete_instance():
            _record(TAKEN_BACK, award, award.hundredths, actor, now)


def _record(action: Action, award: ShiftAward, hundredths: int, actor: int, now: int) -> None:
    """The reason stays out of the log, since it may say anything about a child."""
    whom = A_PERSON() if award.account_id else A_TEAM(name=award.team_name)
    text = action(points=from_hundredths(hundredths), shift=award.shift.name, whom=whom)
    audit.record(now, actor, text, person=award.account_id)
