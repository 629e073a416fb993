"""A quest's game file."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from runtime.kind import FilePart, FileSettings, GameFile, NamedTeam
from scenarios.commands import NO_NUL, Name, Number
from scenarios.contract import Json
from scenarios.dozor import quest

CodeText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=quest.CODE_LENGTH, pattern=NO_NUL)]
HintText = Annotated[str, StringConstraints(max_length=quest.HINT_LENGTH, pattern=NO_NUL)]

MOST_WRONG_PER_MINUTE = 10_000


class CodeFile(FilePart):
    value: CodeText
    points: int = Field(1, ge=-quest.HIGHEST_VALUE, le=quest.HIGHEST_VALUE, description="Below zero for a trap")
    bonus: bool = False
    exact: bool = False
    spellings: list[CodeText] = Field([], max_length=quest.MOST_SPELLINGS)


class PlannedCode(FilePart):
    """A code that is yet to be generated."""

    points: int = Field(ge=-quest.HIGHEST_VALUE, le=quest.HIGHEST_VALUE, description="Below zero for a trap")
    bonus: bool = False


class ExtraHintFile(FilePart):
    after_s: int = Field(ge=1, le=quest.LONGEST_PHASE_S)
    text: HintText


class PointFile(FilePart):
    title: Name
    transit_hint: HintText = ""
    point_hint: HintText = ""
    transit_s: int = Field(0, ge=0, le=quest.LONGEST_PHASE_S)
    round_s: int = Field(900, ge=1, le=quest.LONGEST_PHASE_S)
    wrong_penalty: int = Field(0, ge=0, le=quest.HIGHEST_VALUE)
    needed: int | None = Field(None, ge=1, le=quest.MOST_CODES, description="All ordinary codes, unless given")
    codes: list[CodeFile] = Field([], max_length=quest.MOST_CODES)
    extra_hints: list[ExtraHintFile] = Field([], max_length=quest.MOST_EXTRA_HINTS)
    planned_codes: list[PlannedCode] = Field([], max_length=quest.MOST_CODES, description="For “Generate codes”")

    def written(self) -> Json:
        """What every point has, and the rest where it is not the default."""
        rarer = self.model_dump(exclude_defaults=True)
        codes = [{"value": c.value, "points": c.points} | c.model_dump(exclude_defaults=True) for c in self.codes]
        return self.model_dump(exclude={"needed", "codes", "extra_hints", "planned_codes"}) | rarer | {"codes": codes}


class TeamFile(NamedTeam):
    route: list[Number] | None = Field(None, max_length=quest.MOST_POINTS, description="Point numbers, from 1")


class DozorSettings(FileSettings):
    routes: quest.Routes = "same"
    advance: quest.Advance = "when_solved"
    early_arrival: bool = False
    wrong_per_minute: int = Field(20, ge=1, le=MOST_WRONG_PER_MINUTE)


class DozorFile(GameFile):
    kind: Literal["dozor"]
    settings: DozorSettings = DozorSettings()
    teams: list[TeamFile] = Field([], max_length=quest.MOST_TEAMS)
    points: list[PointFile] = Field([], max_length=quest.MOST_POINTS)
