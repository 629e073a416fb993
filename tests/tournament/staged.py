"""Formats of several stages, which exist only to try the machinery."""

from dataclasses import replace
from unittest.mock import patch

from scenarios.refusals import Text
from scenarios.tournament.formats.elimination import knock_out
from scenarios.tournament.formats.registry import FORMATS
from scenarios.tournament.formats.round_robin import RoundRobin
from scenarios.tournament.formats.single import SingleElimination


class LeagueAndPlayOff(RoundRobin):
    """A round robin, and then a knock-out of the best who are not disqualified."""

    name = Text("League and play-off")
    layouts = ("table", "bracket")

    def __init__(self, key, advance):
        self.key, self.advance = key, advance

    def table(self, progress):
        return super().table(progress.first_stages(1))

    def qualified(self, progress):
        return [line.seat for line in self.table(progress) if line.seat not in progress.disqualified][: self.advance]

    def draw_next(self, sheet, progress):
        if len(progress.stages) == 1 and len(seeds := self.qualified(progress)) > 1:
            knock_out(sheet, seeds, ("final", "semifinal"))

    def places(self, progress):
        league = super().places(progress)
        if len(progress.stages) < 2:
            return league
        play_off = progress.stages[1]
        seeds = [seat for seat in league if any(seat in result.sides for result in play_off)]
        top = SingleElimination().places(replace(progress, seeds=seeds, stages=[play_off]))
        rest = [seat for seat in league if seat not in top]
        return top | {seat: place for place, seat in enumerate(rest, start=len(top) + 1)}


class Ladder(RoundRobin):
    """Three rounds, each paired from the table. One that has begun keeps its pairs, and a shared lead ends nothing."""

    key = "ladder"
    name = Text("Ladder")

    def draw(self, sheet, seeds, options):
        self._pair(sheet, seeds, 1)

    def draw_next(self, sheet, progress):
        if len(progress.stages) < 3:
            self._pair(sheet, list(self.places(progress)), len(progress.stages) + 1)

    def keeps(self, stage, earlier):
        return any(result.played for result in stage) or super().keeps(stage, earlier)

    def is_over(self, progress):
        return self.champion(progress) is not None

    def _pair(self, sheet, seats, round_):
        sheet.pair_off("group", round_, "round", seats[: len(seats) // 2 * 2])


def registered():
    formats = (LeagueAndPlayOff("league_final", advance=2), LeagueAndPlayOff("league_semis", advance=4), Ladder())
    return patch.dict(FORMATS, {each.key: each for each in formats})
