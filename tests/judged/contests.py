"""Small contests, at a table and as files."""

from scenarios.judged.commands import AppointJudge, Mark
from scenarios.judged.contest import TEAM_SEATS, Contest, Contestant, Settings, Station
from scenarios.judged.scenario import Judged
from scenarios.state import SERVER
from tests.support.table import ORGANISER, Table

NAMES = ("Owls", "Foxes", "Bears")
TEN = Station(title="Knots", max=1000)
ANN, BEN, CAT, DAN = JUDGES = (101, 102, 103, 104)


def team(number, name=None):
    """Its one player's account is its number."""
    return Contestant(seat=TEAM_SEATS + number, team=number, team_name=name or f"T{number}", accounts=(number,))


def contest(stations=2, names=NAMES, of_stations="sum", **settings):
    if isinstance(stations, int):
        stations = [TEN.model_copy(update={"title": f"S{number}"}) for number in range(1, stations + 1)]
    sides = [team(number, name) for number, name in enumerate(names, start=1)]
    return Contest(settings=Settings(stations=of_stations, **settings), stations=stations, sides=sides)


class Grid(Table):
    """A running game whose four judges have every station."""

    def __init__(self, *arguments, **settings):
        super().__init__(Judged(), contest(*arguments, **settings))
        stations = list(range(1, len(self.draft.content.stations) + 1))
        for account in JUDGES:
            self.send(SERVER, AppointJudge(account=account, name=f"J{account}", stations=stations))
        self.start()

    def mark(self, team, station, value, by=ANN, **fields):
        return self.send(by, Mark(team=team, station=station, value=value, **fields))

    def correct(self, team, station, value, **fields):
        return self.mark(team, station, value, by=ORGANISER, reason="Recounted", **fields)

    def refusal(self, team, station, value, by=ANN, **fields):
        return self.refused(by, Mark(team=team, station=station, value=value, **fields)).code

    def fill(self, **rows):
        for name, values in rows.items():
            for station, value in enumerate(values, start=1):
                if value is not None:
                    self.mark(name, station, value)
        return self

    @property
    def standings(self):
        return [(line["team"], line["score"], line["place"]) for line in self.public["standings"]]

    @property
    def staff(self):
        return self.view(ORGANISER)["staff"]

    @property
    def first_cell(self):
        return self.staff["rows"][0]["cells"][0]


def judged_file(**fields):
    return {
        "kind": "judged",
        "title": "Вертушка",
        "teams": [
            {"name": "Ёжики", "players": ["player1", "player2"]},
            {"name": "Совы", "players": ["player3", "player4"]},
        ],
        "stations": [
            {"title": "Узлы", "max": 10, "task": "Завяжите булинь вслепую"},
            {"title": "Костёр", "max": 5, "weight": 2},
        ],
    } | fields
