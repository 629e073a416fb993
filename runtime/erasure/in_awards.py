"""Erasure in a shift's awards and fines. The points stay, and the reasons go."""

from models import ShiftAward
from runtime.accounts.mentions import Mentions
from runtime.database.steps import change_in_steps, listed
from runtime.erasure.scope import Scope
from scenarios.personal import GONE


def erase_reasons(scope: Scope, mentions: Mentions) -> None:
    """All of an erased shift's, those of the people's own awards, and any other that hints at one of them."""
    theirs = ShiftAward.account.in_(scope.people)
    whole = theirs | (ShiftAward.shift == scope.shift) if scope.shift else theirs
    others = ShiftAward.select().where(ShiftAward.shift.in_(scope.shifts()), ShiftAward.reason != GONE)
    hinting = [award.id for award in others if mentions.are_hinted_in(award.reason)]
    change_in_steps(ShiftAward, whole | ShiftAward.id.in_(listed(hinting)), {"reason": GONE})
