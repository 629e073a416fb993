from tests.support.kit import Kit
from tests.support.roles import ANYONE, ORGANISER, PLAYER, SIGNED_IN, routes


def duel(first, second):
    first.ok("POST", "duel-queue")
    return second.ok("POST", "duel-queue")["game"]


KIT = Kit(
    file=None,
    start=lambda _organiser, players: duel(*players[:2]),
    commands={"guess": (PLAYER, {"turn": 1, "value": 7}), "leave": (PLAYER, {})},
    routes=routes(ANYONE, "", "GET /duel/rules")
    | routes(SIGNED_IN, "", "GET,POST /duel; GET /duel/log; POST /duel/practice; GET,POST,DELETE /api/v1/duel-queue")
    | routes(SIGNED_IN, "", "POST,PUT,DELETE /api/v1/duel-queue/hold")
    | routes(ORGANISER, "/admin", "GET,POST /duel/"),
    likely_values={"turn": (1, 1, 2)},
    visitor_pages=("/duel/rules",),
    player_pages=("/duel", "/duel/log"),
)
