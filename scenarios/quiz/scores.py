"""What an answer is worth, and the table that the revealed questions give."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scenarios.quiz.content import Scoring
from scenarios.ranking import ranked


def worth(scoring: Scoring, points: int, spent_ms: int, time_s: int) -> int:
    """In `speed` it falls evenly to half the points. Whole numbers keep it exact, and a half is rounded up."""
    if scoring == "flat":
        return points
    time_ms = time_s * 1000
    return (points * (2 * time_ms - spent_ms) + time_ms) // (2 * time_ms)


@dataclass(frozen=True, slots=True)
class Tally:
    """It holds only the sides that have scored. The rest share the last place, so a latecomer changes nothing."""

    scores: dict[int, int] = field(default_factory=dict)  # by seat
    places: dict[int, int] = field(default_factory=dict)  # the best first

    def score_of(self, seat: int) -> int:
        return self.scores.get(seat, 0)

    def place_of(self, seat: int) -> int:
        return self.places.get(seat, len(self.places) + 1)


def tally(rounds: Mapping[int, Counter[int]], seats: Iterable[int]) -> Tally:
    """Equal totals are split by the last round, then the one before. Sides that share a place keep their order."""
    last_first = [rounds[number] for number in sorted(rounds, reverse=True)]
    by_round = ((seat, [each.get(seat, 0) for each in last_first]) for seat in seats)
    merits = {seat: (total, *scores) for seat, scores in by_round if (total := sum(scores))}
    return Tally({seat: merit[0] for seat, merit in merits.items()}, ranked(merits))
