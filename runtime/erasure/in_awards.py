"""Erasure in a shift's awards and fines. The points stay, and the reasons go."""

from models import ShiftAward
from runtime.accounts.mentions import Mentions
from runtime.erasure.scope import Scope
from scenarios.personal import GONE


def erase_reasons(scope: Scope, mentions: Mentions) -> None:
    """All of an erased shift's, those of the people's own awards, and any other that hints at one of them."""
    theirs = ShiftAward.account.in_(scope.people)
    whole = theirs | (ShiftAward.shift == scope.shift) if scope.shift else theirs
    ShiftAward.update(reason=GONE).where(whole).execute()
    for award in list(ShiftAward.select().where(ShiftAward.shift.in_(scope.shifts()), ShiftAward.reason != GONE)):
        if mentions.are_hinted_in(award.reason):
            ShiftAward.update(reason=GONE).where(ShiftAward.id == award.id).execute()
