"""Chooses a game's bots and lets them play."""

from typing import Any

from console.preparing.rehearsal.stage import Cast, Report, Stage, TooLong
from runtime.kinds.registry import KINDS
from scenarios.contract import Draft
from scenarios.refusals import Text


def rehearse(kind: str, draft: Draft[Any], cast: Cast) -> Report:
    """The draft must be fit to announce. The same cast gives the same game."""
    from console.kinds import GAMES

    rehearsal = next(game.rehearsal for game in GAMES if game.kind == kind and game.rehearsal)
    stage = Stage(KINDS[kind].scenario, draft, cast)
    report = stage.report
    try:
        rehearsal.play(stage)
    except TooLong:
        report.places = stage.places()
        report.cautions.insert(
            0, Text("The game is too large: the bots stopped after %(most)s moves.", most=report.moves)
        )
    report.cautions = list({str(caution): caution for caution in report.cautions}.values())
    return report
