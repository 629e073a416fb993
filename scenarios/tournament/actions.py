"""The audit log's words for a tournament's commands."""

from scenarios.refusals import Text
from scenarios.wording import Action, Phrase

CHECK_IN_OPENED = Action("tournament.check_in_opened", "Opened the check-in")
CHECKED_IN = Action("tournament.checked_in", "Checked in “%(person)s”")
ENTRANT_REMOVED = Action("tournament.entrant_removed", "Took “%(person)s” off the list of entrants")
SEEDED = Action("tournament.seeded", "Moved “%(person)s” to seed %(seed)s")
ROOM_CHANGED = Action("tournament.room_changed", "Changed the tournament’s room")
MATCH_ROOM_CHANGED = Action("tournament.match_room_changed", "Changed a match’s room")
CONFIRMED = Action("tournament.confirmed", "Confirmed a match: %(result)s")
NO_SHOW = Action("tournament.no_show", "Recorded a no-show: %(result)s")
CORRECTED = Action("tournament.corrected", "Corrected a match: %(result)s")
DISQUALIFIED = Action("tournament.disqualified", "Disqualified “%(person)s”")
REINSTATED = Action("tournament.reinstated", "Reinstated “%(person)s”")
REFERRED = Action("tournament.referred", "Asked the moderators to rule: %(result)s")
REFERRAL_DECLINED = Action("tournament.referral_declined", "Declined a request for a ruling")

IN_MATCH = Phrase("tournament.in_match", "Match %(number)s. %(ruling)s")
WITH_REASON = Phrase("tournament.with_reason", "%(ruling)s. Reason: %(reason)s")
NOBODY_CAME = Phrase("tournament.nobody_came", "nobody came")
WON = Phrase("tournament.won", "“%(person)s” won")
WON_WITH_SCORE = Phrase("tournament.won_with_score", "“%(person)s” won, %(score)s")


def result(winner: str | None, score: list[int] | None = None) -> Text:
    if winner is None:
        return NOBODY_CAME()
    if score:
        return WON_WITH_SCORE(person=winner, score=":".join(map(str, score)))
    return WON(person=winner)
