"""Making the judges' cards that a game lacks, and keeping those that it has in step with its stations."""

from collections.abc import Sequence

from flask import flash
from flask_babel import gettext

from console.judged.judge_cards import panel_of, titles_of
from models import Game
from runtime.kinds.judged.authored import preset_of, stations_of
from runtime.kinds.judged.file import StationFile
from runtime.web.language import explain
from scenarios.refusals import Refusal
from scenarios.state import OVER

USUAL_JURY = 3
MOST_AT_ONCE = 30


def appoint_to_stations(game: Game) -> None:
    panel, stations = panel_of(game), stations_of(game)
    for number in panel.without_judge():
        panel.appoint(_card_name(stations[number - 1]), [number])


def appoint_jury(game: Game, count: int) -> None:
    """Brings the jury up to `count`, so that asking twice makes no more cards."""
    panel, stations = panel_of(game), list(titles_of(game))
    for number in range(len(panel.judges()) + 1, count + 1) if stations else ():
        panel.appoint(gettext("Judge %(number)s", number=number), stations)


def make_missing_cards(game: Game, jury: int = USUAL_JURY) -> None:
    """A refusal is only reported, since the rest can be saved and printed without cards."""
    preset = preset_of(game)
    if game.status in OVER or preset == "places":
        return
    try:
        if preset == "stations":
            appoint_to_stations(game)
        elif not panel_of(game).judges():
            appoint_jury(game, jury if preset == "jury" else 1)
    except Refusal as refusal:
        flash(explain(refusal), "error")


def follow_stations(game: Game, before: Sequence[StationFile], origins: Sequence[int | None]) -> None:
    """A card knows its stations by number. `origins` has the number that each present station had, if it was there."""
    panel, now = panel_of(game), stations_of(game)
    is_one_sheet = len(before) > 1 or preset_of(game) != "stations"
    for judge in panel.judges():
        marks_all = is_one_sheet and len(judge.stations) >= len(before)
        own = {number: old for number, old in enumerate(origins, start=1) if marks_all or old in judge.stations}
        renamed = {_card_name(before[old - 1]): _card_name(now[number - 1]) for number, old in own.items() if old}
        name = renamed.get(judge.name, judge.name)
        if not own:
            panel.dismiss(judge)
            flash(
                gettext("The card of “%(name)s” has nothing left to mark, and no longer works.", name=name), "message"
            )
        elif (name, list(own)) != (judge.name, list(judge.stations)):
            panel.change(judge, name, own)


def _card_name(station: StationFile) -> str:
    return station.judge or station.title
