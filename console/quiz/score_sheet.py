"""The table of sides by questions, for the page and for a spreadsheet."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from flask import Response
from flask_babel import gettext

from console.spreadsheets import Cell, spreadsheet
from models import Game
from scenarios.contract import Logins
from scenarios.quiz.asked import Asked
from scenarios.quiz.play import Play
from scenarios.quiz.views import best_first

NARROW, NUMBER, NAME = 6, 10, 28  # widths, in characters


class Column(NamedTuple):
    number: int
    round: int
    withdrawn: bool
    right: int


class Line(NamedTuple):
    place: int
    name: str
    total: int
    by_round: list[int]
    points: list[int | None]  # None where the side gave no answer, or the question was withdrawn


@dataclass(frozen=True)
class ScoreSheet:
    """Only of the questions whose answers the hall has seen, so that it adds up to the hall's table."""

    columns: list[Column]
    rounds: list[int]  # none in a quiz of one round
    lines: list[Line]
    more: int


def score_sheet(play: Play, login: Logins, most: int | None = None) -> ScoreSheet:
    asked = [each for each in play.questions if each.state == "revealed"]
    rounds = sorted({each.round for each in asked}) if len(play.content.rounds) > 1 else []
    of_rounds = [play.round_scores.get(number, Counter()) for number in rounds]
    lines = [
        Line(
            play.tally.place_of(seat),
            play.sides.name(seat, login),
            play.tally.score_of(seat),
            [scores[seat] for scores in of_rounds],
            [_points(each, seat) for each in asked],
        )
        for seat in islice(best_first(play, play.tally), most)
    ]
    columns = [Column(each.number, each.round, each.withdrawn, len(each.outcome.gains)) for each in asked]
    return ScoreSheet(columns, rounds, lines, len(play.sides) - len(lines))


def _points(asked: Asked, seat: int) -> int | None:
    return asked.outcome.gains.get(seat, 0) if asked.counts and seat in asked.answered else None


def as_spreadsheet(game: Game, sheet: ScoreSheet, extension: str) -> Response:
    widths = {gettext("Place"): NARROW, gettext("Team or player"): NAME, gettext("Total"): NUMBER}
    widths |= {gettext("Quiz round %(number)s", number=number): NUMBER for number in sheet.rounds}
    widths |= {_heading(column): 2 * NUMBER if column.withdrawn else NARROW for column in sheet.columns}

    def cells(line: Line) -> list[Cell]:
        points: list[Cell] = ["" if each is None else each for each in line.points]
        return [line.place, line.name, line.total, *line.by_round, *points]

    name = gettext("%(title)s, answers by question", title=game.title)
    return spreadsheet(name, extension, widths, map(cells, sheet.lines))


def _heading(column: Column) -> str:
    return str(gettext("%(number)s (withdrawn)", number=column.number) if column.withdrawn else column.number)
