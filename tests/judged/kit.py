from tests.judged.contests import judged_file
from tests.support.kit import Kit
from tests.support.roles import ORGANISER, STAFF, console_lists, routes

CELL = {"station": 1, "team": "Ёжики", "value": 5}

KIT = Kit(
    file=judged_file(),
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
    | console_lists("judged")
    | routes(
        ORGANISER,
        "/admin/judged",
        "POST /timetable/; GET,POST /print/; GET /print/<sheet>; GET,POST /sheet/; POST /sheet/save; POST /sheet/cells",
    ),
    before_the_start=(),
    likely_values={"team": ("Ёжики", "Совы"), "station": (1, 1, 2)},
)
