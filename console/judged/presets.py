"""What each preset calls things, and what a new game of it begins with."""

from typing import NamedTuple

from flask_babel import gettext, lazy_gettext

from models import Game
from runtime.kinds.judged.days import day_titles
from runtime.kinds.judged.file import StationFile
from runtime.services import services
from runtime.web.language import language
from scenarios.judged.contest import Preset


class Words(NamedTuple):
    name: str
    about: str
    title: str  # of a new game
    station: str
    stations: str
    add_station: str


WORDS: dict[Preset, Words] = {
    "stations": Words(
        lazy_gettext("Station race"),
        lazy_gettext("Teams walk round the stations, and get a mark at each."),
        lazy_gettext("Station race"),
        lazy_gettext("Station"),
        lazy_gettext("Stations"),
        lazy_gettext("Add a station"),
    ),
    "jury": Words(
        lazy_gettext("With a jury"),
        lazy_gettext("A concert or a show. Each judge marks every criterion."),
        lazy_gettext("Concert"),
        lazy_gettext("Criterion"),
        lazy_gettext("Criteria"),
        lazy_gettext("Add a criterion"),
    ),
    "daily": Words(
        lazy_gettext("Daily marks"),
        lazy_gettext("Tidy rooms or morning exercises, all shift long."),
        lazy_gettext("Tidy rooms"),
        lazy_gettext("Day"),
        lazy_gettext("Days"),
        lazy_gettext("Add a day"),
    ),
    "race": Words(
        lazy_gettext("Against the clock"),
        lazy_gettext("A relay or a run. The best time wins."),
        lazy_gettext("Relay race"),
        lazy_gettext("Attempt"),
        lazy_gettext("Attempts"),
        lazy_gettext("Add an attempt"),
    ),
    "places": Words(
        lazy_gettext("Places only"),
        lazy_gettext("It is held without Smena, and you enter the places."),
        lazy_gettext("Drawing contest"),
        lazy_gettext("Contest"),
        lazy_gettext("Contests"),
        lazy_gettext("Add a contest"),
    ),
}

# The range of a station that is added with none.
RANGES: dict[Preset, dict[str, int]] = {
    "stations": {"max": 10},
    "jury": {"max": 10},
    "daily": {"min": 2, "max": 5},
    "race": {},
    "places": {"min": 1},
}


def first_stations(preset: Preset, game: Game) -> list[StationFile]:
    return [StationFile.model_validate({"title": title} | RANGES[preset]) for title in _titles(preset, game)]


def _titles(preset: Preset, game: Game) -> list[str]:
    match preset:
        case "stations":
            return [
                gettext("Knots"),
                gettext("Songs"),
                gettext("Riddles"),
                gettext("Sharp eye"),
                gettext("Charades"),
                gettext("First aid"),
            ]
        case "jury":
            return [gettext("Artistry"), gettext("Originality"), gettext("Costumes"), gettext("Teamwork")]
        case "daily":
            return day_titles(game.shift, services().clock(), game.timezone, language())
        case "race":
            return [gettext("Attempt %(number)s", number=number) for number in (1, 2)]
        case "places":
            return [gettext("Place")]
