"""Between a quest's authored tables and the rules' own shapes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from models import DozorCode, DozorHint, DozorPicture, DozorPoint, Game
from runtime import game_teams
from runtime.database.inserting import insert_all, insert_one
from runtime.kinds.dozor.file import DozorFile, PointFile, TeamFile
from runtime.kinds.dozor.rows import Pictures, code_columns, code_from_file, point_columns, read_point
from scenarios.dozor import quest
from scenarios.refusals import Invalid, Text

HINT_ORDER = (DozorHint.after_s, DozorHint.id)

Part = TypeVar("Part", DozorCode, DozorHint, DozorPicture)


def point_rows(game: Game | int) -> list[DozorPoint]:
    return list(DozorPoint.select().where(DozorPoint.game == game).order_by(DozorPoint.position, DozorPoint.id))


def read_points(game: Game) -> list[quest.Point]:
    codes, hints = by_point(DozorCode, game), by_point(DozorHint, game)
    pictures = by_point(DozorPicture, game)
    return [
        read_point(row, codes[row.id], hints[row.id], {each.name: each.image for each in pictures[row.id]})
        for row in point_rows(game)
    ]


def by_point(table: type[Part], game: Game) -> defaultdict[int, list[Part]]:
    rows = defaultdict(list)
    for row in table.select().join(DozorPoint).where(DozorPoint.game == game).order_by(table.id):
        rows[row.point_id].append(row)
    return rows


def read_teams(game: Game) -> list[quest.Team]:
    routes = {row.team_id: row.route for row in game_teams.rows_of(game)}
    point_ids = [point.id for point in point_rows(game)]
    return [
        quest.Team(
            id=side.seat,
            name=side.name or "",
            players=list(side.accounts),
            route=quest.plan_route(game.settings.get("routes", "same"), point_ids, index, routes.get(side.seat, [])),
        )
        for index, side in enumerate(game_teams.sides_of(game))
    ]


def write_codes_and_hints(point: DozorPoint, codes: Iterable[quest.Code], hints: Iterable[quest.ExtraHint]) -> None:
    DozorCode.delete().where(DozorCode.point == point).execute()
    DozorHint.delete().where(DozorHint.point == point).execute()
    _add_codes_and_hints(point.id, codes, hints)


def _add_codes_and_hints(point: int, codes: Iterable[quest.Code], hints: Iterable[quest.ExtraHint]) -> None:
    insert_all(DozorCode, ({"point": point, **code_columns(code)} for code in codes))
    insert_all(DozorHint, ({"point": point, **hint.model_dump(exclude={"pictures"})} for hint in hints))


def write_pictures(point: DozorPoint, pictures: Pictures) -> None:
    DozorPicture.delete().where(DozorPicture.point == point).execute()
    for name, image in pictures.items():
        DozorPicture.create(point=point, name=name, image=image)


def write_file(game: Game, file: DozorFile) -> None:
    point_ids = [write_point(game, position, point) for position, point in enumerate(file.points)]
    for team in file.teams:
        row = game_teams.add_named(game, team.name, team.players)
        if route := _route(team, point_ids, file.settings.routes):
            row.route = route
            row.save()


def write_point(game: Game, position: int, point: PointFile) -> int:
    codes = list(map(code_from_file, point.codes))
    if faults := [quest.at_point(point.title, fault) for _, fault in quest.code_faults(codes)]:
        raise Invalid("bad_code", Text("Some values cannot be accepted."), problems=faults)
    point_id = insert_one(DozorPoint, game=game.id, position=position, **point_columns(point))
    _add_codes_and_hints(point_id, codes, (quest.ExtraHint(**hint.model_dump()) for hint in point.extra_hints))
    return point_id


def _route(team: TeamFile, point_ids: list[int], routes: quest.Routes) -> list[int]:
    if team.route is None:
        return []
    if routes != "custom":
        raise Invalid(
            "bad_route", Text("The team “%(team)s” has a route, so set “routes” to “custom”.", team=team.name)
        )
    return route_from_numbers(team.name, team.route, point_ids)


def route_from_numbers(team: str, numbers: list[int], point_ids: list[int]) -> list[int]:
    if sorted(numbers) != list(range(1, len(point_ids) + 1)):
        raise Invalid("bad_route", Text("The route of “%(team)s” must name each point once.", team=team))
    return [point_ids[number - 1] for number in numbers]
