"""One match for all. Its winner is first, and the rest share second."""

from collections.abc import Sequence

from scenarios.refusals import Text
from scenarios.tournament.formats.base import TournamentFormat
from scenarios.tournament.formats.progress import Options, Progress
from scenarios.tournament.formats.sheet import Sheet


class OneGame(TournamentFormat):
    key = "one_game"
    name = Text("Single game")
    layouts = ("crowd",)
    is_single_game = True

    def draw(self, sheet: Sheet, seeds: Sequence[int], options: Options) -> None:
        sheet.add("final", 1, "game", seeds)

    def places(self, progress: Progress) -> dict[int, int]:
        first = {result.winner: 1 for result in progress.results if result.winner}
        return first | {seat: 2 for seat in progress.seeds if seat not in first}
