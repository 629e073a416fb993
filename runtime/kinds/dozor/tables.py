"""Between a quest's authored tables and the rules' own shapes."""

from collections import defaultdict
from collections.abc import Iterable

from models import DozorCode, DozorHint, DozorPoint, Game
from runtime import game_teams
from runtime.kinds.dozor.file import DozorFile, PointFile, TeamFile
from scenarios.dozor import quest
from scenarios.refusals import Invalid, Text

HINT_ORDER = (DozorHint.after_s, DozorHint.id)


def point_rows(game: Game | int) -> list[DozorPoint]:
    return list(DozorPoint.select().where(DozorPoint.game == game).order_by(DozorPoint.position, DozorPoint.id))


def read_points(game: Game) -> list[quest.Point]:
    codes, hints = defaultdict(list), defaultdict(list)
    for code in DozorCode.select().join(DozorPoint).where(DozorPoint.game == game).order_by(DozorCode.id):
        codes[code.point_id].append(quest.Code.model_validate(code, from_attributes=True))
    for hint in DozorHint.select().join(DozorPoint).where(DozorPoint.game == game).order_by(*HINT_ORDER):
        hints[hint.point_id].append(quest.ExtraHint.model_validate(hint, from_attributes=True))
    return [
        quest.Point(
            id=row.id,
            title=row.title,
            transit_hint=quest.Hint(text=row.transit_hint, image=row.transit_image, sound=row.transit_sound),
            point_hint=quest.Hint(text=row.point_hint, image=row.point_image, sound=row.point_sound),
            extra_hints=hints[row.id],
            transit_s=row.transit_s,
            round_s=row.round_s,
            wrong_penalty=row.wrong_penalty,
            needed=row.needed,
            codes=codes[row.id],
        )
        for row in point_rows(game)
    ]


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
    if rows := [{"point": point.id, **code.model_dump()} for code in codes]:
        DozorCode.insert_many(rows).execute()
    for hint in hints:
        DozorHint.create(point=point, **hint.model_dump())


def write_file(game: Game, file: DozorFile) -> None:
    point_ids = [write_point(game, position, point) for position, point in enumerate(file.points)]
    for team in file.teams:
        row = game_teams.add_named(game, team.name, team.players)
        row.route = _route(team, point_ids, file.settings.routes)
        row.save()


def write_point(game: Game, position: int, point: PointFile) -> int:
    codes = [quest.Code(**code.model_dump()) for code in point.codes]
    if faults := [quest.at_point(point.title, fault) for _, fault in quest.code_faults(codes)]:
        raise Invalid("bad_code", Text("Some values cannot be accepted."), problems=faults)
    row = DozorPoint.create(game=game, position=position, **point.model_dump(exclude={"codes", "extra_hints"}))
    write_codes_and_hints(row, codes, (quest.ExtraHint(**hint.model_dump()) for hint in point.extra_hints))
    return row.id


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
