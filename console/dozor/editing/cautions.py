"""What the organiser should look at before announcing a quest, though it does not stop the game."""

from collections.abc import Iterable, Iterator

from flask_babel import gettext

from console.dozor.preparing.review import codes_given_away
from models import Game
from runtime import video_files
from runtime.offload import offload
from runtime.services import services
from runtime.web.language import say
from scenarios.dozor.pictures import pictures_of
from scenarios.dozor.quest import Point, Quest, at_point


def cautions(game: Game, quest: Quest) -> list[str]:
    return [*_of_hints(quest), *_of_videos(game, quest), *_of_ranking(quest), *_of_teams(game, quest)]


def _titles(points: Iterable[Point]) -> str:
    return ", ".join(point.title for point in points)


def _of_hints(quest: Quest) -> Iterator[str]:
    if silent := _titles(point for point in quest.points if point.point_hint.is_empty):
        yield gettext("No hint for the round at: %(points)s.", points=silent)
    if telling := _titles(point for point in quest.points if any(codes_given_away(point))):
        yield gettext("The name or a hint gives a code away at: %(points)s.", points=telling)
    if ogg := _titles(p for p in quest.points if any((hint.sound or "").endswith(".ogg") for hint in p.all_hints)):
        yield gettext("OGG does not play on most iPhones. Use MP3 or M4A at: %(points)s.", points=ogg)
    if not quest.settings.markdown:
        if pictured := _titles(filter(pictures_of, quest.points)):
            yield gettext("Pictures in the text need “Formatted hints” in the rules: %(points)s.", points=pictured)
    elif lacking := _titles(filter(_lacks_a_picture, quest.points)):
        yield gettext("A text names a picture that has no file at: %(points)s.", points=lacking)


def _lacks_a_picture(point: Point) -> bool:
    return not set(pictures_of(point)) <= {name for hint in point.all_hints for name in hint.pictures}


def _of_videos(game: Game, quest: Quest) -> Iterator[str]:
    for point in quest.points:
        paths = (services().media.find(game.id, hint.video) for hint in point.all_hints if hint.video)
        for path in filter(None, paths):
            with path.open("rb") as file:
                if why := offload(video_files.caution, file):
                    yield say(at_point(point.title, why))


def _of_ranking(quest: Quest) -> Iterator[str]:
    def in_time(point: Point) -> bool:
        return any(code.bonus_s for code in point.codes) or any(hint.cost_s for hint in point.extra_hints)

    def only_in_points(point: Point) -> bool:
        return any(hint.cost and not hint.cost_s for hint in point.extra_hints)

    if quest.settings.ranking == "score":
        if idle := _titles(filter(in_time, quest.points)):
            yield gettext(
                "The score decides, so bonuses and prices in minutes change nothing at: %(points)s.", points=idle
            )
    elif free := _titles(filter(only_in_points, quest.points)):
        yield gettext("Time decides, so a hint with a price in points is free at: %(points)s.", points=free)


def _of_teams(game: Game, quest: Quest) -> Iterator[str]:
    if empty := [team.name for team in quest.teams if not team.players]:
        yield gettext("No players yet in: %(teams)s. They can still join by invitation.", teams=", ".join(empty))
    if quest.settings.order == "free":
        if not quest.settings.credit_offline:
            yield gettext("Codes count on arrival, so each team must be back in signal before the time is up.")
    elif game.settings.get("routes") == "rotated":
        if len(quest.teams) > len(quest.points) > 0:
            yield gettext("There are more teams than points, so some teams will share a point.")
        if quest.settings.advance == "on_clock" and len({(p.transit_s, p.round_s) for p in quest.points}) > 1:
            yield gettext("The points’ times differ, so rotating teams may still meet.")
