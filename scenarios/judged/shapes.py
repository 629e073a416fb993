"""The shapes of a judged event's views. A mark is in points, or in seconds."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from scenarios.judged.contest import OfJudges, OfStations, Preset, Wins
from scenarios.judged.values import Unit
from scenarios.state import Score


class JudgedRules(TypedDict):
    preset: Preset
    unit: Unit
    judges: OfJudges
    stations: OfStations
    wins: Wins


class JudgedStation(TypedDict):
    title: str
    min: Score
    max: Score | None
    weight: Score


class JudgedSide(TypedDict):
    """`team` is a side's name, an act's title or a person's login. `of_team` is whose act it is."""

    id: int
    team: str
    of_team: str | None


class JudgedStanding(TypedDict):
    """A side with no mark has neither a score nor a place."""

    team: str | None
    score: Score | None
    place: int | None


class JudgedTimetable(TypedDict):
    """Turn N, from 0, begins `N × (station_s + walk_s)` after `began_at`, which is null before the start."""

    began_at: int | None
    station_s: int
    walk_s: int
    turns: int
    routes: list[list[int]] | None  # in the order of `sides`, unless they are many: a station for each turn, or 0


class JudgedPublic(TypedDict):
    """`sides` are in the running order, and `marked` says for each how many of its cells are filled."""

    rules: JudgedRules
    stations: list[JudgedStation]
    sides: list[JudgedSide]
    marked: list[int]
    standings: list[JudgedStanding]
    empty_cells: int
    complete: bool
    timetable: JudgedTimetable | None


class JudgedOwnSide(TypedDict):
    id: int
    team: str
    cells: list[Score | None]
    total: Score | None
    route: list[int] | None


class JudgedSheetCell(TypedDict):
    """`value` is the judge's own mark. `counts` is what stands instead of it, where a cell takes only one.

    `locked` means that an organiser has had the last word, for `reason`. A mark passes `revision` as its `seen`.
    """

    side: int
    turn: int | None
    value: Score | None
    counts: Score | None
    revision: int
    locked: bool
    reason: str | None


class JudgedSheetStation(TypedDict):
    """`cells` are in the order in which the sides come."""

    number: int
    task: str
    cells: list[JudgedSheetCell]


class JudgedSheet(TypedDict):
    judge: str
    number: int
    stations: list[JudgedSheetStation]


class JudgedMe(TypedDict):
    """A player has their own sides, which are several only in a concert. A judge has a `sheet`."""

    sides: list[JudgedOwnSide]
    sheet: JudgedSheet | None


class JudgedRow(TypedDict):
    """`corrected` lists the stations where the organiser's value stands. `sheets` are by the judge's number."""

    id: int
    cells: list[Score | None]
    total: Score | None
    place: int | None
    corrected: list[int]
    sheets: NotRequired[dict[str, list[Score | None]]]


class JudgedJudge(TypedDict):
    number: int
    name: str
    stations: list[int]
    has_card: bool


class JudgedChange(TypedDict):
    """`by` is a judge's name, or the login of staff. `judge` is the number of the judge whose mark it is."""

    number: int
    at: int
    station: int
    side: int
    value: Score | None
    by: str
    judge: int | None
    reason: str | None
    what: Literal["marked", "corrected", "overruled", "late"]


class JudgedStaff(TypedDict):
    """`rows` are in the order of the public `sides`. `disputes` are judges' marks that were set aside."""

    rows: list[JudgedRow]
    judges: list[JudgedJudge]
    latest: list[JudgedChange]
    disputes: list[JudgedChange]
