"""Whether a game counts in its shift's standings, and how."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from models import Game
from runtime.kinds.registry import KINDS
from runtime.points import from_hundredths, read_hundredths

MOST_PLACES = 200
MOST_POINTS = 100_000
MOST_WEIGHT = 1000


def _two_decimals(value: object) -> object:
    hundredths = read_hundredths(str(value)) if isinstance(value, str | int | float) else None
    if hundredths is None:
        raise ValueError("give a number with at most two decimals")
    return from_hundredths(hundredths)


def _falling(points: list[int]) -> list[int]:
    if points != sorted(points, reverse=True):
        raise ValueError("a lower place cannot get more points than a higher one")
    return points


By = Literal["places", "score"]
Weight = Annotated[float, Field(gt=0, le=MOST_WEIGHT), BeforeValidator(_two_decimals)]
Scale = Annotated[
    list[Annotated[int, Field(strict=True, ge=0, le=MOST_POINTS)]],
    Field(min_length=1, max_length=MOST_PLACES),
    AfterValidator(_falling),
]


class Counting(BaseModel):
    model_config = ConfigDict(frozen=True)

    by: By = "places"
    weight: Weight = 1
    points: Scale | None = None  # its own scale, in place of the shift's
    running: bool = False  # it counts as it stands, before its finish


def counting_of(game: Game) -> Counting:
    """The organiser's choice, or else what suits the game."""
    return Counting.model_validate(game.counting or KINDS[game.kind].usual_counting(game))
