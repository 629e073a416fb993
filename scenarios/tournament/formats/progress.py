"""All that a format is told: its options, the field, and the results so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from scenarios.tournament.formats.sheet import Fixture


class Options(BaseModel):
    """The part of a tournament's setup that formats read."""

    model_config = ConfigDict(frozen=True)

    third_place: bool = False


class Result(NamedTuple):
    """How a match stands. `score` is in the order of `sides`."""

    fixture: Fixture
    sides: Sequence[int | None]
    settled: bool
    winner: int | None
    score: Sequence[int] | None
    played: bool  # someone has reported it or ruled on it, which a bye or a forfeit does not need


@dataclass(frozen=True, slots=True)
class Progress:
    options: Options
    seeds: Sequence[int]  # the seats, best first
    disqualified: Collection[int]
    stages: Sequence[Sequence[Result]]

    @property
    def results(self) -> list[Result]:
        return [result for stage in self.stages for result in stage]

    @property
    def complete(self) -> bool:
        return all(result.settled for result in self.results)

    def first_stages(self, count: int) -> "Progress":
        return replace(self, stages=self.stages[:count])
