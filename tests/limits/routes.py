"""The application's routes, and addresses that lead to real things in a World."""

import re

from runtime.web import assets
from tests.limits.world import PROJECTOR_KEY, USUAL_KIND
from tests.support.kits import KITS


def all_routes(app):
    """(method, path) with each parameter as <name>."""
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<\w+:", "<", rule.rule).replace(f"/static/{assets.version()}", "/static")
        yield from ((method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def kind_of(route):
    """The kind whose kit lists this path."""
    return next((kind for kind, kit in KITS.items() if any(path == route for _, path in kit.routes)), USUAL_KIND)


def address(world, route, **parameters):
    game = world.running[kind_of(route)]
    usual = {
        "game": game,
        "game_id": game,
        "shift_id": world.shift,
        "key": PROJECTOR_KEY,
        "name": world.picture,
        "invitation": "Ёжики",
        "code": "en",
        "extension": "csv",
        "sheet": "answers",
    }
    path = re.sub(r"<(\w+)>", lambda found: str((usual | parameters).get(found[1], 1)), route)
    return path.replace("/static", f"/static/{assets.version()}", 1) if path.startswith("/static") else path
