"""A shift of four teams in two divisions, and judged events to count in it."""

from models import Account, Team
from tests.tournament.cups import cup_file

TEAMS = {"Ёжики": ("ann", "ben"), "Совы": ("cat", "dan"), "Лисы": ("eve", "fox"), "Волки": ("gus", "hal")}
DIVISIONS = {"Ёжики": "Младшие", "Совы": "Младшие", "Лисы": "Старшие", "Волки": "Старшие"}
PAGE = "/admin/standings/1"


def enrol(organiser, divisions=()):
    """The cards, by login."""
    players = [
        {"login": login, "team": team} | ({"division": divisions[team]} if team in divisions else {})
        for team, logins in TEAMS.items()
        for login in logins
    ]
    return {each["login"]: each["card"] for each in organiser.ok("POST", "roster", {"players": players})["players"]}


def contest(organiser, title="Вертушка", stations=1, settings=(), **fields):
    file = {"kind": "judged", "title": title, "settings": dict(settings), "teams": [{"name": name} for name in TEAMS]}
    listed = [{"title": f"№{number}", "min": -100, "max": 100} for number in range(1, stations + 1)]
    return organiser.launch(file | {"stations": listed} | fields)


def cup(organiser, names):
    """Seeded in this order."""
    game = organiser.set_status(organiser.create(cup_file() | {"title": "Футбол"}), "WAITING_ACTIVE")
    for name in names:
        organiser.send(game, "add_entrant", name=name)
    return organiser.set_status(game, "ACTIVE")


def mark(organiser, game, marks, station=1):
    for team, value in marks.items():
        organiser.send(game, "mark", station=station, team=team, value=value, reason="С листа")
    return game


def count(organiser, game, **counting):
    organiser.ok("PUT", f"games/{game}/counting", {"counted": True} | counting)
    return game


def played(organiser, marks, **counting):
    game = count(organiser, mark(organiser, contest(organiser), marks), **counting)
    return organiser.set_status(game, "FINISHED")


def teams(organiser):
    return {line["team"]: line["points"] for line in organiser.ok("GET", "shifts/1/standings")["teams"]}


def players(organiser):
    return {line["login"]: line["points"] for line in organiser.ok("GET", "shifts/1/standings")["players"]}


def award(console, whom, amount, reason="За уборку", **fields):
    team = Team.get_or_none(name=whom, only_for=None)
    choice = f"team-{team.id}" if team else f"player-{Account.get(login=whom).id}"
    return console.post(f"{PAGE}/awards", fields, whom=choice, amount=amount, reason=reason)
