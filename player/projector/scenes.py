"""All that a projector draws. Nothing here may be secret: the link is shown to a hall."""

from collections import Counter
from functools import lru_cache

import segno
from flask import url_for

from models import Game, Shift
from runtime.engine.journal import Replica
from runtime.services import services
from runtime.standings.game import ROWS_PROJECTED, named, public_placings
from runtime.standings.shift import standings_of
from runtime.web.links import shareable
from scenarios import views
from scenarios.contract import Json, Lens
from scenarios.state import Status
from scenarios.tournament.views import Views

BRACKETS = ("single", "double")
MATCHES_PROJECTED = 16


def game_scene(row: Game, known_seq: int | None) -> Json:
    """Only the time, if the game has not changed since `known_seq`."""
    engine = services().engine
    with engine.reading(row.id) as replica:
        now = engine.clock()
        if replica.seq == known_seq:
            return {"now": now}
        lens = engine.lens(replica, now)
        # A knockout in play shows no places, and has thousands of them.
        in_knockout = replica.kind.name == "knockout" and replica.game.status is Status.ACTIVE
        placings = [] if in_knockout else public_placings(replica)
        rows = [placing and named(replica, placing, lens.login) for placing in placings[:ROWS_PROJECTED]]
        scene = engine.heading(replica, now) | {
            "title": replica.game.title or row.title,
            "public": views.public_part(replica.kind.scenario, replica.game, lens),
            "rows": [each and _row(each.place, each.name, each.score) for each in rows],
            "more": len(placings) - len(rows),
            "deadline": _countdown(replica, lens),
            **_bracket(replica, lens),
        }
    url = shareable(url_for("pages.game", game_id=row.id))
    return scene | {"join": url and {"url": url, "qr": _qr_image(url)}, "roster_only": row.roster_only}


def shift_scene(shift: Shift) -> Json:
    standings = standings_of(shift)
    return {
        "kind": "shift",
        "title": shift.name,
        "now": services().clock(),
        "teams": [_row(line.place, line.who, line.total) for line in standings.teams[:ROWS_PROJECTED]],
        "players": [_row(line.place, line.who.login, line.total) for line in standings.players[:ROWS_PROJECTED]],
    }


def _row(place: int, name: str, score: int | None) -> Json:
    return {"place": place, "name": name, "score": score}


def _countdown(replica: Replica, lens: Lens) -> int | None:
    """The clock that everyone plays against. A quest's teams and a quiz's players each have their own."""
    if replica.kind.name not in ("knockout", "duel") or replica.game.status is not Status.ACTIVE:
        return None
    return lens.deadline(replica.kind.scenario.next_deadline(replica.game))


def _bracket(replica: Replica, lens: Lens) -> Json:
    """Of a large bracket, only what a screen can hold: its last rounds, and the first of the matches that are on."""
    game = replica.game
    in_play = replica.kind.name == "tournament" and game.status is Status.ACTIVE
    matches = Views(game, lens).bracket()["matches"] if in_play and game.play.setup.format in BRACKETS else []
    sizes = Counter((match["bracket"], match["round"]) for match in matches)
    playing = [match["id"] for match in matches if match["state"] in ("ready", "reported", "disputed")]
    listed = playing[:MATCHES_PROJECTED]
    kept = [
        match
        for match in matches
        if sizes[match["bracket"], match["round"]] <= MATCHES_PROJECTED or match["id"] in listed
    ]
    return {"matches": kept, "playing": len(playing)}


@lru_cache(maxsize=64)
def _qr_image(url: str) -> str:
    return segno.make(url, error="m", micro=False).svg_data_uri(omitsize=True, light="#fff", border=3)
