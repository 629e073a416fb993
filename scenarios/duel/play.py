"""The state of a duel, and how events change it."""

from dataclasses import dataclass, field

from scenarios.duel.events import DuelEnded, Guessed, Paired, TurnBegan, TurnJudged
from scenarios.events import Event


@dataclass(slots=True)
class Play:
    players: tuple[int, ...] = ()
    turn_s: int = 0
    turn: int = 0
    deadline: int | None = None
    guesses: dict[int, int] = field(default_factory=dict)
    history: list[TurnJudged] = field(default_factory=list)
    ending: DuelEnded | None = None

    def opponent(self, account: int) -> int:
        return next(other for other in self.players if other != account)


def turns_won(history: list[TurnJudged], account: int) -> int:
    return sum(turn.outcomes[account] == "won" for turn in history)


def evolve(play: Play, event: Event) -> None:
    match event:
        case Paired():
            play.players, play.turn_s = event.pairing.players, event.pairing.turn_s
        case TurnBegan():
            play.turn, play.deadline = event.turn, event.deadline
        case Guessed():
            play.guesses[event.account] = event.value
        case TurnJudged():
            play.history.append(event)
            play.guesses = {}
        case DuelEnded():
            play.ending, play.deadline = event, None
