"""All that a projector draws. Nothing here may be secret: the link is shown to a hall."""

from functools import lru_cache
from typing import cast

import segno
from flask import url_for

from models import Game, Shift
from player.kinds import GAMES
from player.plugin import Projector
from player.projector.shapes import GameScene, SameScene, SceneJoin, SceneRow, ShiftScene
from runtime.engine.engine import Engine
from runtime.engine.journal import Replica
from runtime.services import services
from runtime.standings.game import ROWS_PROJECTED, Row, named, public_placings
from runtime.standings.shift import standings_of
from runtime.tally import Line
from runtime.web.language import language
from runtime.web.links import shareable
from runtime.web.titles import team_title, team_title_in
from scenarios import views
from scenarios.contract import Json
from scenarios.durations import stopwatch_time
from scenarios.state import Status


def projector_of(row: Game) -> Projector:
    return next(game.projector for game in GAMES if game.kind == row.kind)


def game_scene(row: Game, known_seq: int | None, screen: str | None = None) -> GameScene | SameScene:
    """Only the time, if the game has not changed since `known_seq`."""
    engine = services().engine
    with engine.reading(row.id) as replica:
        if replica.seq == known_seq:
            return SameScene(now=engine.clock())
        scene = drawn(engine, row, replica, screen, language())
        join_at = "pages.game" if replica.game.status is Status.DEVELOP else projector_of(row).join_at(replica.game)
    return cast(GameScene, scene | {"join": _join(url_for(join_at, game_id=row.id))})


def drawn(engine: Engine, row: Game, replica: Replica, screen: str | None, language: str) -> Json:
    """A `GameScene` but for `join`, which depends on the address that a request came to."""
    projector, now = projector_of(row), engine.clock()
    screen = screen if screen in projector.screens else None
    game, scenario, lens = replica.game, replica.kind.scenario, engine.lens(replica, now, language)
    running = game.status is Status.ACTIVE
    placings = [] if running and not projector.shows_running_places else public_placings(replica)
    rows = [placing and named(replica, placing, lens.login) for placing in placings[:ROWS_PROJECTED]]
    return {
        **engine.heading(replica, now),
        "title": replica.kind.title_in(language, game) or row.title,
        "screen": screen,
        "public": views.public_part(scenario, game, lens),
        "rows": [each and _game_row(each, language) for each in rows],
        "more": len(placings) - len(rows),
        "deadline": lens.deadline(scenario.next_deadline(game)) if running and projector.shows_clock else None,
        "matches": [],
        "playing": 0,
        **({} if game.status is Status.DEVELOP else projector.view(game, lens, screen)),
        "roster_only": row.roster_only,
    }


def shift_scene(shift: Shift) -> ShiftScene:
    standings = standings_of(shift)
    divisions = standings.divisions if any(standings.divisions) else {}
    return {
        "kind": "shift",
        "title": shift.name,
        "now": services().clock(),
        "teams": _team_rows(standings.teams),
        "divisions": [{"name": name, "rows": _team_rows(lines)} for name, lines in divisions.items()],
        "players": [_row(line.place, line.who.login, line.total) for line in standings.players[:ROWS_PROJECTED]],
    }


def _team_rows(lines: list[Line[str]]) -> list[SceneRow]:
    return [_row(line.place, team_title(line.who), line.total) for line in lines[:ROWS_PROJECTED]]


def _row(place: int, name: str, score: float | None) -> SceneRow:
    return {"place": place, "name": name, "score": score}


def _game_row(row: Row, language: str) -> SceneRow:
    shown = _row(row.place, row.name if row.is_login else team_title_in(language, row.name), row.score)
    if row.written is not None:
        shown["written"] = row.written
    if row.timed:
        shown["solved"], shown["time"] = row.timed.solved, stopwatch_time(row.timed.time_s)
    return {**shown, "disqualified": True} if row.disqualified else shown


def _join(path: str) -> SceneJoin | None:
    url = shareable(path)
    return {"url": url, "qr": _qr_image(url)} if url else None


@lru_cache(maxsize=64)
def _qr_image(url: str) -> str:
    return segno.make(url, error="m", micro=False).svg_data_uri(omitsize=True, light="#fff", border=3)
