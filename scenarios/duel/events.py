from typing import Literal

from pydantic import BaseModel, ConfigDict

from scenarios.events import Event

Outcome = Literal["won", "lost", "draw"]


class Pairing(BaseModel):
    """Who duels. A practice bot has a negative id."""

    model_config = ConfigDict(frozen=True)

    players: tuple[int, int]
    turn_s: int


class Paired(Event):
    event_name = "duel.paired"
    pairing: Pairing


class TurnBegan(Event):
    event_name = "duel.turn_began"
    turn: int
    deadline: int


class Guessed(Event):
    event_name = "duel.guessed"
    account: int
    value: int


class TurnJudged(Event):
    """The number is drawn only now, so that there is nothing to leak while they guess."""

    event_name = "duel.turn_judged"
    turn: int
    number: int
    guesses: dict[int, int]
    outcomes: dict[int, Outcome]


class DuelEnded(Event):
    event_name = "duel.ended"
    outcomes: dict[int, Outcome]
    left: int | None = None
