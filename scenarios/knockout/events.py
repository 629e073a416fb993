from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.events import Event
from scenarios.personal import Impersonal

FieldRule = Literal["power_of_two", "byes"]
Phase = Literal["waiting", "joining", "drawn", "hiding", "guessing", "break", "over"]


class Show(BaseModel):
    """A knockout as its organiser set it up."""

    model_config = ConfigDict(frozen=True)

    prize: Impersonal[str] = ""
    join_s: int = 300
    draw_s: int = 5
    turn_s: int = 30
    break_s: int = 5
    field: FieldRule = "power_of_two"
    require_phone: bool = False
    practice_for: int | None = None
    bots: int = 0


class ShowPublished(Event):
    event_name = "knockout.show_published"
    show: Show


class JoiningOpened(Event):
    """With `until_start` it opened too late to close before the start, so the pairs are drawn only then."""

    event_name = "knockout.joining_opened"

    until_start: bool = False


class PairsDrawn(Event):
    """The pairs of the next round, as (hider, guesser). A bye has no guesser."""

    event_name = "knockout.pairs_drawn"
    pairs: list[tuple[int, int | None]]


class RoundBegan(Event):
    event_name = "knockout.round_began"
    round: int
    deadline: int


class Chose(Event):
    event_name = "knockout.chose"
    account: int
    value: int


class ChosenAtRandom(Event):
    """(account, value) for those who let their time pass."""

    event_name = "knockout.chosen_at_random"
    choices: list[tuple[int, int]]


class GuessingBegan(Event):
    event_name = "knockout.guessing_began"
    deadline: int


class RoundJudged(Event):
    """One winner a pair, in the pairs' order. After the final there is a champion and no break."""

    event_name = "knockout.round_judged"
    winners: list[int]
    deadline: int | None
    champion: int | None
