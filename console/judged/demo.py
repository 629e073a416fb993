"""A station race that is ready to print and to start."""

from flask_babel import gettext

from models import Account
from runtime.services import services
from scenarios.state import SERVER, Status


def add_demo(players: list[Account]) -> None:
    logins = [account.login for account in players]
    tasks = {
        gettext("Knots"): gettext("Tie five knots as in the picture. Two points for each that holds."),
        gettext("Songs"): gettext("Sing a line from as many songs about summer as you can. A point for each."),
        gettext("Sharp eye"): gettext("Throw ten pine cones into the bucket. A point for each hit."),
        gettext("Charades"): gettext("Show ten animals without a word. A point for each that the team guesses."),
    }
    file = {
        "kind": "judged",
        "title": gettext("Station race (demo)"),
        "settings": {"routes": "rotated", "station_s": 120, "walk_s": 60},
        "stations": [{"title": title, "max": 10, "task": task} for title, task in tasks.items()],
        "teams": [
            {"name": gettext("Foxes"), "players": logins[:2]},
            {"name": gettext("Beavers"), "players": logins[2:]},
            {"name": gettext("Squirrels"), "players": []},
            {"name": gettext("Swifts"), "players": []},
        ],
    }
    services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)
