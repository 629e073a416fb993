"""A judged event's game file."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from runtime.kind import FilePart, FileSettings, GameFile, NamedTeam
from scenarios.commands import NAME_LENGTH, NO_NUL, Name
from scenarios.contract import Json
from scenarios.judged.contest import (
    HEAVIEST,
    MOST_SIDES,
    MOST_STATIONS,
    TASK_LENGTH,
    Crowding,
    OfJudges,
    OfStations,
    Preset,
    Routes,
    Settings,
    Station,
    Wins,
)
from scenarios.judged.values import LARGEST, ONE, Unit, hundredths, number
from scenarios.refusals import Invalid, Text

LONGEST_TURN_S = 6 * 3600

# The settings that a preset gives where the file is silent.
PRESETS: dict[Preset, Json] = {
    "stations": {},
    "jury": {"judges": "mean"},
    "daily": {},
    "race": {"unit": "time", "stations": "best", "wins": "lowest"},
    "places": {"wins": "lowest"},
}

_USUAL = Settings()
Amount = Annotated[
    float, Field(ge=-LARGEST // ONE, le=LARGEST // ONE), AfterValidator(lambda value: number(hundredths(value)))
]


class JudgedSettings(FileSettings):
    preset: Preset = _USUAL.preset
    unit: Unit = Field(_USUAL.unit, description="A time is in seconds, and may be typed as 1:07.4")
    judges: OfJudges = Field(_USUAL.judges, description="How the marks in one cell are combined")
    stations: OfStations = Field(_USUAL.stations, description="How a side's weighted cells are combined")
    wins: Wins = _USUAL.wins
    routes: Routes = _USUAL.routes
    crowding: Crowding = Field(_USUAL.crowding, description="With more sides than stations")
    station_s: int = Field(_USUAL.station_s, ge=1, le=LONGEST_TURN_S)
    walk_s: int = Field(_USUAL.walk_s, ge=0, le=LONGEST_TURN_S)

    @model_validator(mode="before")
    @classmethod
    def _from_preset(cls, data: Any) -> Any:
        preset = data.get("preset") if isinstance(data, dict) else None
        return next((usual | data for name, usual in PRESETS.items() if name == preset), data)


class StationFile(FilePart):
    title: Name
    min: Amount = 0
    max: Amount | None = None
    weight: Amount = Field(1, description="0 leaves the station out of the totals")
    task: Annotated[str, StringConstraints(strip_whitespace=True, max_length=TASK_LENGTH, pattern=NO_NUL)] = ""
    judge: Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH, pattern=NO_NUL)] = ""

    @model_validator(mode="after")
    def _has_sense(self) -> Self:
        if self.max is not None and self.max <= self.min:
            text = Text("“%(station)s”: the highest mark must be above the lowest.", station=self.title)
            raise Invalid("invalid", text, field="max")
        if not 0 <= self.weight <= HEAVIEST:
            text = Text("“%(station)s”: the weight must be from 0 to %(most)s.", station=self.title, most=HEAVIEST)
            raise Invalid("invalid", text, field="weight")
        return self

    def station(self) -> Station:
        return Station(
            title=self.title,
            min=hundredths(self.min),
            max=None if self.max is None else hundredths(self.max),
            weight=hundredths(self.weight),
            task=self.task,
            judge=self.judge,
        )


class ActFile(FilePart):
    title: Name
    team: Name | None = Field(None, description="One of `teams`, or else the shift's team of this name")


class JudgedFile(GameFile):
    kind: Literal["judged"]
    settings: JudgedSettings = JudgedSettings()
    stations: list[StationFile] = Field([], max_length=MOST_STATIONS)
    teams: list[NamedTeam] = Field([], max_length=MOST_SIDES)
    people: list[Name] = Field([], max_length=MOST_SIDES, description="The logins of those who take part alone")
    acts: list[ActFile] = Field(
        [], max_length=MOST_SIDES, description="In the running order. With any, only the acts are marked"
    )
