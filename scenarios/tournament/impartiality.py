"""What a referee who also plays must leave to the moderators."""

from collections.abc import Iterable
from dataclasses import dataclass

from scenarios.refusals import Forbidden, Text
from scenarios.tournament import standings
from scenarios.tournament.advancing import Advance
from scenarios.tournament.formats.sheet import BYE
from scenarios.tournament.play import Match, Play


@dataclass(frozen=True, slots=True)
class Impartiality:
    """`seat` is the referee's own. With none, nothing is refused and nothing is worked out."""

    play: Play
    seat: int | None

    def require_not_in(self, matches: Iterable[Match]) -> None:
        if self.seat is not None and any(self.seat in match.position.sides for match in matches):
            raise _refusal(Text("This would decide a match of your own. A moderator must do it."))

    def require_outsider(self) -> None:
        if self.seat is not None:
            raise _refusal(Text("This changes only the places, and you have one of them. A moderator must do it."))

    def require_no_bye(self, advance: Advance) -> None:
        """Also in a match that the referee has yet to reach, or it could be arranged beforehand."""
        if self.seat is not None and any(self._loses_a_side(each, advance) for each in self._way_ahead(advance)):
            raise _refusal(Text("This could take you through a round without playing. A moderator must do it."))

    def require_no_title(self, advance: Advance, otherwise: Iterable[Advance]) -> None:
        """Refuses if the referee is first after `advance`, and would not be after one of the other outcomes."""
        if self.seat is not None and self._is_first(advance) and not all(map(self._is_first, otherwise)):
            raise _refusal(Text("This would put you in first place. A moderator must do it."))

    def _is_first(self, advance: Advance) -> bool:
        return standings.champion_in(self.play.format, advance.progress()) == self.seat

    def _way_ahead(self, advance: Advance) -> set[int]:
        """The referee's matches after this change, and all that the unsettled ones lead to."""
        assert self.seat is not None
        known = {*self.play.entrants[self.seat].matches, *advance.positions}
        due = [match_id for match_id in known if self.seat in advance.position(match_id).sides]
        way: set[int] = set()
        while due:
            if (match_id := due.pop()) not in way:
                way.add(match_id)
                if not advance.position(match_id).settled:
                    due += self.play.matches[match_id].followers
        return way

    def _loses_a_side(self, match_id: int, advance: Advance) -> bool:
        after = advance.position(match_id)
        sides = zip(self.play.matches[match_id].position.sides, after.sides, strict=True)
        return not after.ruled and any(
            (new == BYE or new in advance.disqualified) and not (old == BYE or old in self.play.disqualified)
            for old, new in sides
        )


def _refusal(text: Text) -> Forbidden:
    return Forbidden("own_match", text)
