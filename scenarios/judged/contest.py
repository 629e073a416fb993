"""A judged event as its organiser wrote it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.contract import Logins
from scenarios.judged.values import LARGEST, ONE, Unit
from scenarios.personal import Impersonal, Personal, PersonalName
from scenarios.refusals import Text
from scenarios.state import MOST_TEAMS

MOST_STATIONS = 100
MOST_SIDES = MOST_TEAMS
MOST_JUDGES = 200
HEAVIEST = 100  # a station's weight
TASK_LENGTH = 2000

# A single person's seat is their account's id, so every other kind of seat has a range of its own.
TEAM_SEATS = 500_000_000
ACT_SEATS = 1_000_000_000
JUDGE_SEATS = 1_500_000_000

Preset = Literal["stations", "jury", "daily", "race", "places"]
OfJudges = Literal["last", "sum", "mean", "trimmed"]
OfStations = Literal["sum", "mean", "best"]
Wins = Literal["highest", "lowest"]
Routes = Literal["free", "rotated"]
Crowding = Literal["share", "rest"]  # what sides do where there are more of them than stations


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Settings(Part):
    preset: Preset = "stations"  # it only chooses the words on screens
    unit: Unit = "points"
    judges: OfJudges = "last"
    stations: OfStations = "sum"
    wins: Wins = "highest"
    routes: Routes = "free"
    crowding: Crowding = "share"
    station_s: int = 420
    walk_s: int = 180


class Station(Part):
    """Its numbers are in hundredths. With a weight of 0 it is left out of the totals."""

    title: Impersonal[str]
    min: int = 0
    max: int | None = None
    weight: int = ONE
    task: Impersonal[str] = ""
    judge: Personal[str] = ""  # who stands there, for the printouts

    @property
    def highest(self) -> int:
        return LARGEST if self.max is None else self.max


class Contestant(Part):
    """A side: a team, an act, a bare name, or else the person whose account is its seat."""

    seat: int
    team: int | None = None  # the stored one
    team_name: Impersonal[str] | None = None
    title: PersonalName[str] | None = None  # an act's, or a bare name: either may name a child
    accounts: tuple[int, ...] = ()

    @property
    def name(self) -> str | None:
        return self.title or self.team_name

    @property
    def players_seat(self) -> int:
        """All the acts of a team share one."""
        return self.seat if self.team is None else TEAM_SEATS + self.team

    def called(self, login: Logins) -> str:
        return self.name or login(self.seat)


class Contest(Part):
    settings: Settings = Settings()
    stations: Sequence[Station] = ()
    sides: Sequence[Contestant] = ()  # in the running order


def problems(contest: Contest) -> list[Text]:
    found = [] if contest.stations else [Text("Add at least one station.")]
    if not contest.sides:
        found.append(Text("Add at least one team."))
    if len(contest.sides) > MOST_SIDES:
        found.append(Text("A game can have at most %(most)s teams, acts and people.", most=MOST_SIDES))
    names = Counter(side.name for side in contest.sides if side.name)
    found += [Text("Two teams are called “%(team)s”.", team=name) for name, count in names.items() if count > 1]
    if contest.stations and not any(station.weight for station in contest.stations):
        found.append(Text("Every weight is 0, so nothing would count."))
    return found
