"""Whether a game counts in its shift's standings, and how."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from models import Game
from runtime import audit
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kinds.registry import KINDS
from scenarios.points import from_hundredths, read_hundredths, to_hundredths
from scenarios.refusals import Invalid, Text
from scenarios.wording import Action, Phrase

MOST_PLACES = 200
MOST_POINTS = 100_000
MOST_WEIGHT = 1000

COUNTED = Action("game.counted", "Counted the game in the standings")
LEFT_OUT = Action("game.left_out", "Left the game out of the standings")
COUNTING_SET = Action("game.counting_set", "Set how the game counts: %(by)s, times %(weight)s")
BY_PLACES = Phrase("counting.places", "by places")
BY_OWN_SCALE = Phrase("counting.own_scale", "by places (%(points)s)")
BY_SCORE = Phrase("counting.score", "by score")
AS_IT_STANDS = Phrase("counting.running", "%(by)s, also while it runs")


def read_weight(typed: object) -> float:
    hundredths = read_hundredths(str(typed)) if isinstance(typed, str | int | float) else None
    if hundredths is None or not 0 <= hundredths <= to_hundredths(MOST_WEIGHT):
        text = Text("A weight is a number from 0 to %(most)s, with at most two decimals.", most=MOST_WEIGHT)
        raise Invalid("invalid", text, field="weight")
    return from_hundredths(hundredths)


def _falling(points: list[int]) -> list[int]:
    if points != sorted(points, reverse=True):
        raise Invalid("invalid", Text("A lower place cannot get more points than a higher one."), field="points")
    return points


By = Literal["places", "score"]
_IN_RANGE = Field(ge=0, le=MOST_WEIGHT)
Weight = Annotated[Annotated[int, _IN_RANGE] | Annotated[float, _IN_RANGE], BeforeValidator(read_weight)]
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

    @property
    def basis(self) -> Text:
        """In words, but for the weight."""
        own = self.points and BY_OWN_SCALE(points=", ".join(map(str, self.points)))
        by = BY_SCORE() if self.by == "score" else own or BY_PLACES()
        return AS_IT_STANDS(by=by) if self.running else by


def chosen_counting(game: Game) -> Counting:
    """The organiser's choice, or else what suits the game."""
    return Counting.model_validate(game.counting or KINDS[game.kind].usual_counting(game))


def counting_of(game: Game) -> Counting:
    """As it works now: a game may have been edited since, so that its score can no longer count."""
    chosen = chosen_counting(game)
    is_outdated = chosen.by == "score" and KINDS[game.kind].why_not_by_score(game)
    return chosen.model_copy(update={"by": "places"}) if is_outdated else chosen


def check_counting(game: Game, counting: Counting) -> None:
    kind = KINDS[game.kind]
    if counting.by == "score" and (why := kind.why_not_by_score(game)):
        raise Invalid("cannot_count", why, field="by")
    if counting.running and not kind.counts_running:
        raise Invalid("cannot_count", Text("This game counts only once it has finished."), field="running")


def set_counting(game_id: int, counted: bool, counting: Counting | None, *, actor: int, now: int) -> None:
    """With no `counting`, that stays as it is."""
    with transaction():
        game = find_row(game_id)
        if counted and (game.shift_id is None or game.practice):
            raise Invalid("no_shift", Text("A game counts in standings only if it is in a shift."), field="counted")
        if counting and counting != chosen_counting(game):
            check_counting(game, counting)
            Game.update(counting=counting.model_dump()).where(Game.id == game_id).execute()
            audit.record(now, actor, COUNTING_SET(by=counting.basis, weight=counting.weight), game=game_id)
        if counted != game.counted:
            Game.update(counted=counted).where(Game.id == game_id).execute()
            audit.record(now, actor, COUNTED() if counted else LEFT_OUT(), game=game_id)
