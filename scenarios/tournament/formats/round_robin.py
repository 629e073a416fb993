"""Everyone meets everyone. Places go by wins, then wins among the tied, then score difference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scenarios.ranking import ranked
from scenarios.refusals import Text
from scenarios.tournament.formats.base import TableLine, TournamentFormat
from scenarios.tournament.formats.progress import Options, Progress
from scenarios.tournament.formats.sheet import BYE, Sheet

MOST_IN_ROUND_ROBIN = 32


@dataclass(slots=True)
class Record:
    """What one entrant has done so far."""

    played: int = 0
    beaten: list[int] = field(default_factory=list)
    difference: int = 0


class RoundRobin(TournamentFormat):
    key = "round_robin"
    name = Text("Round robin")
    layouts = ("table",)
    most_entrants = MOST_IN_ROUND_ROBIN
    has_table = True

    def draw(self, sheet: Sheet, seeds: Sequence[int], options: Options) -> None:
        """The circle method: the first seat stays, and the others move round it."""
        circle = [*seeds, BYE] if len(seeds) % 2 else list(seeds)
        for round_ in range(1, len(circle)):
            for at in range(len(circle) // 2):
                if BYE not in (pair := (circle[at], circle[-1 - at])):
                    sheet.add("group", round_, "round", sorted(pair, key=seeds.index))
            circle.insert(1, circle.pop())

    def places(self, progress: Progress) -> dict[int, int]:
        return {line.seat: line.place for line in self.table(progress)}

    def table(self, progress: Progress) -> list[TableLine]:
        records = tally(progress)
        rivals = {seat: record for seat, record in records.items() if seat not in progress.disqualified}
        places = ranked({seat: _merit(record, rivals) for seat, record in records.items()})
        return [
            TableLine(seat, place, records[seat].played, len(records[seat].beaten), records[seat].difference)
            for seat, place in places.items()
        ]


def tally(progress: Progress) -> dict[int, Record]:
    records = {seat: Record() for seat in progress.seeds}
    for result in (each for each in progress.results if each.settled):
        score = result.score or [0, 0]
        for side, (seat, opponent) in enumerate((result.sides, result.sides[::-1])):
            assert seat
            assert opponent
            records[seat].played += 1
            records[seat].difference += score[side] - score[1 - side]
            if result.winner == seat:
                records[seat].beaten.append(opponent)
    return records


def _merit(record: Record, rivals: Mapping[int, Record]) -> tuple[float, ...]:
    wins = len(record.beaten)
    return wins, sum(len(rivals[seat].beaten) == wins for seat in record.beaten if seat in rivals), record.difference
