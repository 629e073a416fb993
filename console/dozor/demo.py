"""A quest that can be played from an armchair: each code is the answer to its hint."""

from flask_babel import gettext

from models import Account, Team
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.teams import create_team
from scenarios.contract import Json
from scenarios.state import SERVER, Status


def add_demo(players: list[Account]) -> None:
    names = []
    with transaction():
        for name, members in ((gettext("Hedgehogs (demo)"), players[:2]), (gettext("Owls (demo)"), players[2:])):
            while Team.select().where(Team.name == name, Team.only_for.is_null()).exists():
                name += "+"
            team = create_team(name, [account.id for account in members])
            team.is_demo = True
            team.save()
            names.append(name)
    file = {
        "kind": "dozor",
        "title": gettext("Night watch (demo)"),
        "settings": {"early_arrival": True},
        "teams": [{"name": name} for name in names],
        "points": [{"transit_s": 60, "round_s": 300, "wrong_penalty": 1} | point for point in _points()],
    }
    services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)


def _points() -> list[Json]:
    return [
        {
            "title": gettext("The lighthouse"),
            "transit_hint": gettext("Walk towards the light. In the demo you can simply press “We are here”."),
            "point_hint": gettext("Two codes, both numbers: the days in a week, and the minutes in an hour."),
            "codes": [{"value": "7", "points": 10}, {"value": "60", "points": 10}],
        },
        {
            "title": gettext("The old oak"),
            "transit_hint": gettext("Find the tree that is older than the camp."),
            "point_hint": gettext("The code is the bird that sleeps by day and hoots by night."),
            "extra_hints": [{"after_s": 30, "text": gettext("One of the demo’s teams is named after it.")}],
            "codes": [{"value": "сова", "points": 20, "spellings": ["owl", "филин", "пугач"]}],
        },
        {
            "title": gettext("The campfire"),
            "transit_hint": gettext("Follow the smell of smoke."),
            "point_hint": gettext("Go on: 1, 1, 2, 3, 5, 8, … For a bonus, first send the number that comes after it."),
            "codes": [{"value": "13", "points": 30}, {"value": "21", "points": 5, "bonus": True}],
        },
    ]
