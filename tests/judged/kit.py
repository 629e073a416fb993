from tests.judged.contests import judged_file
from tests.support.kit import Kit
from tests.support.roles import ORGANISER, STAFF, console_lists, routes

CELL = {"station": 1, "team": "Ёжики", "value": 5}


def with_a_mark(organiser, _players):
    """With none there would be no places."""
    organiser.send(game := organiser.launch(judged_file()), "mark", **CELL)
    return game


KIT = Kit(
    file=judged_file(),
    start=with_a_mark,
    secrets=("Завяжите булинь",),
    joinable=False,
    commands={
        "mark": (STAFF, CELL),
        "mark_cells": (STAFF, {"cells": [CELL]}),
        "publish": (ORGANISER, {}),
    },
    routes=routes(ORGANISER, "/api/v1", "POST /games/<game>/judges")
    | routes(STAFF, "/api/v1", "GET /games/<game_id>/marks")
    | routes(
        ORGANISER,
        "/admin/judged/judges",
        "GET,POST /; GET,POST /new; GET,POST /edit; GET,POST /cards/; POST /replace; POST /remove",
    )
    | routes(ORGANISER, "/admin/judged/marks", "GET /")
    | console_lists("judged")
    | routes(
        ORGANISER,
        "/admin/judged",
        "POST /timetable/; GET,POST /print/; GET /print/<sheet>; GET,POST /sheet/; POST /sheet/save; POST /sheet/cells",
    ),
    before_the_start=(),
    latin=r"\b(Enter|Esc)\b",
    likely_values={"team": ("Ёжики", "Совы"), "station": (1, 1, 2)},
)
