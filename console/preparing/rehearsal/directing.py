"""Chooses a game's bots and lets them play."""

from collections.abc import Callable
from typing import Any

from console.preparing.rehearsal import boom, dozor, knockout, tournament
from console.preparing.rehearsal.stage import Cast, Report, Stage, TooLong
from runtime.kinds import KINDS
from scenarios.contract import Draft
from scenarios.refusals import Text

PLAYS: dict[str, Callable[[Stage], None]] = {
    "dozor": dozor.play,
    "knockout": knockout.play,
    "boom": boom.play,
    "tournament": tournament.play,
}


def rehearse(kind: str, draft: Draft[Any], cast: Cast) -> Report:
    """The draft must be fit to announce. The same cast gives the same game."""
    stage = Stage(KINDS[kind].scenario, draft, cast)
    report = stage.report
    try:
        PLAYS[kind](stage)
    except TooLong:
        report.places = stage.places()
        report.cautions.insert(
            0, Text("The game is too large: the bots stopped after %(most)s moves.", most=report.moves)
        )
    report.cautions = list({str(caution): caution for caution in report.cautions}.values())
    return report
