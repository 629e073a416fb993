"""A quest as it is copied into the journal, and what makes one fit to play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.matching import Spellings, fold, literal, reading
from scenarios.refusals import Text
from scenarios.state import MOST_TEAMS as MOST_TEAMS

Advance = Literal["when_solved", "on_clock"]
Routes = Literal["same", "rotated", "custom"]
Order = Literal["route", "free"]
Ranking = Literal["score", "time"]

CODE_LENGTH = 100
LABEL_LENGTH = 120
HINT_LENGTH = 4000
DESCRIPTION_LENGTH = 4000
MOST_POINTS = 200
MOST_CODES = 200
MOST_SPELLINGS = 20
MOST_EXTRA_HINTS = 20
LONGEST_PHASE_S = 7 * 24 * 3600
HIGHEST_VALUE = 1_000_000
MOST_PICTURES = 40
WIDEST_PLACE_M = 100_000


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Hint(_Frozen):
    text: str = ""
    image: str | None = None
    sound: str | None = None
    video: str | None = None
    pictures: dict[str, str] = {}  # stored files, by the names that this text gives them in `![](name)`

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.image or self.sound or self.video)


class ExtraHint(Hint):
    """It opens by itself `after_s` into the round; or, if it has a price, it is on sale from then on."""

    after_s: int = 0
    cost: int = 0
    cost_s: int = 0

    @property
    def is_for_sale(self) -> bool:
        return bool(self.cost or self.cost_s)

    @property
    def words(self) -> tuple[str | None, ...]:
        """What it says, whatever its time and price."""
        return self.text, self.image, self.sound, self.video


class Place(_Frozen):
    lat: float
    lon: float
    radius_m: int


class Code(_Frozen):
    value: str
    points: int
    bonus: bool = False
    exact: bool = False
    spellings: list[str] = []
    label: str = ""  # a sector's name, which the team sees before it has the code
    bonus_s: int = 0  # taken off the team's time; below zero, added to it
    reveals: Hint | None = None  # a spoiler
    task: Hint | None = None  # a bonus's own
    open_for: int | Literal["quest"] = 1  # a bonus counts at so many points of a team's route, from its own on

    @property
    def kind(self) -> Literal["ordinary", "bonus", "trap"]:
        return "trap" if self.points < 0 or self.bonus_s < 0 else "bonus" if self.bonus else "ordinary"

    @property
    def forms(self) -> list[str]:
        return [self.value, *self.spellings]

    @property
    def folded_forms(self) -> set[str]:
        return set(map(reading, self.forms))


class Point(_Frozen):
    id: int
    title: str
    transit_hint: Hint = Hint()
    point_hint: Hint = Hint()
    extra_hints: list[ExtraHint] = []  # those that open by themselves are in the order that they open
    transit_s: int
    round_s: int | None  # None: no limit
    wrong_penalty: int = 0
    needed: int | None = None
    codes: list[Code]
    place: Place | None = None
    timeout_penalty_s: int | None = None  # None: the quest's

    @cached_property
    def timed_hints(self) -> list[ExtraHint]:
        return [hint for hint in self.extra_hints if not hint.is_for_sale]

    @cached_property
    def long_bonuses(self) -> list[int]:
        """The indexes of the bonuses that stay open beyond this point."""
        return [index for index, code in enumerate(self.codes) if code.kind == "bonus" and code.open_for != 1]

    @property
    def all_hints(self) -> list[Hint]:
        """With the codes' tasks and spoilers."""
        of_codes = (hint for code in self.codes for hint in (code.task, code.reveals) if hint)
        return [self.transit_hint, self.point_hint, *self.extra_hints, *of_codes]

    @cached_property
    def worth_finding(self) -> set[int]:
        """Indexes into its codes: all but the traps."""
        return {index for index, code in enumerate(self.codes) if code.kind != "trap"}

    @cached_property
    def ordinary_count(self) -> int:
        return sum(code.kind == "ordinary" for code in self.codes)

    @property
    def needed_count(self) -> int:
        return self.needed or self.ordinary_count

    @property
    def least_worth(self) -> int:
        """Of an ordinary code."""
        return min(code.points for code in self.codes if code.kind == "ordinary")

    @cached_property
    def _spellings(self) -> Spellings[int]:
        return Spellings({form: index for index, code in enumerate(self.codes) for form in code.forms})

    @property
    def by_folded_form(self) -> dict[str, int]:
        return self._spellings.by_reading

    def with_codes(self, codes: list[Code]) -> "Point":
        # Not model_copy, which would keep the cached look-ups.
        return Point(**dict(self) | {"codes": codes})

    def index_of(self, typed: str, folded: str | None = None) -> int | None:
        """Like `find`, but as if no code were exact."""
        return self._spellings.find(typed, folded)

    def find(self, typed: str, folded: str | None = None) -> int | None:
        """The index of the code that was typed. `folded` is its `reading`, for a caller who has that."""
        index = self.index_of(typed, folded)
        if index is None or not self.codes[index].exact:
            return index
        return index if literal(typed) in map(literal, self.codes[index].forms) else None


class Team(_Frozen):
    id: int
    name: str
    players: list[int]
    route: list[int]  # point ids


class Settings(_Frozen):
    advance: Advance = "when_solved"
    early_arrival: bool = False
    wrong_per_minute: int = 20
    credit_offline: bool = False
    order: Order = "route"
    duration_s: int | None = None  # of a quest in free order
    wait_for_phones_s: int = 600  # how long the results wait for phones that have not come back
    ranking: Ranking = "score"
    timeout_penalty_s: int = 0
    markdown: bool = False
    applications: bool = False


class Quest(_Frozen):
    settings: Settings = Settings()
    points: list[Point] = []
    teams: list[Team] = []

    def timeout_penalty_s(self, point: Point) -> int:
        return self.settings.timeout_penalty_s if point.timeout_penalty_s is None else point.timeout_penalty_s

    @cached_property
    def point_by_id(self) -> dict[int, Point]:
        return {point.id: point for point in self.points}

    @cached_property
    def points_by_folded_code(self) -> dict[str, set[int]]:
        points = defaultdict(set)
        for point in self.points:
            for code in point.codes:
                for form in code.forms:
                    points[fold(form)].add(point.id)
        return dict(points)

    def points_with(self, typed: str) -> list[Point]:
        """The points that have this code."""
        points = (self.point_by_id[each] for each in sorted(self.points_by_folded_code.get(fold(typed), ())))
        return [point for point in points if point.index_of(typed) is not None]

    @cached_property
    def least_penalty(self) -> int:
        return min((point.wrong_penalty for point in self.points), default=0)

    @cached_property
    def keeps_teams_apart(self) -> bool:
        """Whether teams take different routes by one timetable."""
        return self.settings.advance == "on_clock" and len({tuple(team.route) for team in self.teams}) > 1

    def with_point(self, revised: Point) -> "Quest":
        points = [revised if point.id == revised.id else point for point in self.points]
        return Quest(settings=self.settings, points=points, teams=self.teams)

    def with_team(self, team: Team) -> "Quest":
        return Quest(settings=self.settings, points=self.points, teams=[*self.teams, team])

    def with_settings(self, revised: Settings) -> "Quest":
        return Quest(settings=revised, points=self.points, teams=self.teams)


def plan_route(routes: Routes, point_ids: Sequence[int], team_index: int, own_order: Sequence[int]) -> list[int]:
    if routes == "custom":
        # Points added since the order was set come last; removed ones drop out.
        return list(dict.fromkeys([*(point for point in own_order if point in point_ids), *point_ids]))
    first = team_index % len(point_ids) if routes == "rotated" and point_ids else 0
    return [*point_ids[first:], *point_ids[:first]]


def code_faults(codes: Sequence[Code]) -> Iterator[tuple[int, Text]]:
    """Codes that could never be told from nothing or from each other, by index."""
    owners: dict[str, int] = {}
    for index, code in enumerate(codes):
        for form in code.forms:
            if not (key := reading(form)):
                yield index, Text("The code “%(code)s” has no letters or digits.", code=form)
            elif (owner := owners.setdefault(key, index)) != index:
                other = codes[owner].value
                yield index, Text("The code “%(code)s” reads the same as “%(other)s”.", code=form, other=other)


def at_point(title: str, fault: Text) -> Text:
    return Text("Point “%(title)s”: %(fault)s", title=title, fault=fault)


def problems(quest: Quest) -> Iterator[Text]:
    if not quest.points:
        yield Text("Add at least one point.")
    yield from point_problems(quest.points)
    if not quest.teams and not quest.settings.applications:
        yield Text("Choose at least one team.")
    for name, count in Counter(team.name for team in quest.teams).items():
        if count > 1:
            yield Text("Two teams are called “%(team)s”.", team=name)
    team_of: dict[int, Team] = {}
    for team in quest.teams:
        for other in {team_of.setdefault(player, team).name for player in team.players} - {team.name}:
            yield Text("The teams “%(team)s” and “%(other)s” share a player.", team=team.name, other=other)


def point_problems(points: Sequence[Point]) -> list[Text]:
    return [at_point(point.title, fault) for point in points for fault in _point_faults(point)]


def _point_faults(point: Point) -> Iterator[Text]:
    yield from (fault for _, fault in code_faults(point.codes))
    if not point.ordinary_count:
        yield Text("Add at least one code that is neither a bonus nor a trap.")
    elif point.needed_count > point.ordinary_count:
        yield Text(
            "It asks for more codes (%(needed)s) than it has (%(count)s).",
            needed=point.needed_count,
            count=point.ordinary_count,
        )
    if point.round_s and any(hint.after_s >= point.round_s for hint in point.extra_hints):
        yield Text("A further hint would open only after the round has ended.")
