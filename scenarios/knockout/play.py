"""The state of a knockout, and how events change it."""

from dataclasses import dataclass, field

from scenarios.events import Event, Seated
from scenarios.knockout.events import (
    Chose,
    ChosenAtRandom,
    GuessingBegan,
    JoiningOpened,
    PairsDrawn,
    Phase,
    RoundBegan,
    RoundJudged,
    Show,
    ShowPublished,
)

DIGITS = (0, 1)


@dataclass(slots=True)
class Pair:
    round: int
    number: int
    hider: int
    guesser: int | None
    choices: dict[int, int] = field(default_factory=dict)
    winner: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.hider,) if self.guesser is None else (self.hider, self.guesser)


@dataclass(slots=True)
class Contestant:
    pair: Pair  # the one being played, or the last one played
    next_pair: Pair | None = None
    lapsed: bool = False
    place: int | None = None  # set on going out
    moves_made: int = 0


@dataclass(slots=True)
class Play:
    show: Show = field(default_factory=Show)
    phase: Phase = "waiting"
    joining_until_start: bool = False
    round: int = 0
    deadline: int | None = None
    contestants: dict[int, Contestant] = field(default_factory=dict)
    pairs: list[Pair] = field(default_factory=list)
    next_pairs: list[Pair] = field(default_factory=list)
    left: int = 0
    champion: int | None = None
    joined_as: dict[int, int] = field(default_factory=dict)  # each entrant's number, from 1


def evolve(play: Play, event: Event) -> None:
    match event:
        case ShowPublished():
            play.show, play.phase, play.contestants, play.next_pairs = event.show, "waiting", {}, []
        case JoiningOpened():
            play.phase, play.joining_until_start = "joining", event.until_start
        case Seated():
            play.joined_as[event.seat] = len(play.joined_as) + 1
        case PairsDrawn():
            _seat_pairs(play, event)
        case RoundBegan():
            _begin_round(play, event)
        case Chose():
            play.contestants[event.account].pair.choices[event.account] = event.value
            play.contestants[event.account].moves_made += 1
        case ChosenAtRandom():
            for account, value in event.choices:
                play.contestants[account].pair.choices[account] = value
                play.contestants[account].lapsed = True
        case GuessingBegan():
            play.phase, play.deadline = "guessing", event.deadline
        case RoundJudged():
            _record_round(play, event)


def _seat_pairs(play: Play, event: PairsDrawn) -> None:
    play.next_pairs = [Pair(play.round + 1, number, *players) for number, players in enumerate(event.pairs, start=1)]
    for pair in play.next_pairs:
        for account in pair.players:
            play.contestants.setdefault(account, Contestant(pair)).next_pair = pair
    if play.round == 0:
        play.phase, play.left = "drawn", len(play.contestants)


def _begin_round(play: Play, event: RoundBegan) -> None:
    play.phase, play.round, play.deadline = "hiding", event.round, event.deadline
    play.pairs, play.next_pairs = play.next_pairs, []
    for pair in play.pairs:
        for account in pair.players:
            play.contestants[account].pair, play.contestants[account].next_pair = pair, None


def _record_round(play: Play, event: RoundJudged) -> None:
    play.phase = "break" if event.champion is None else "over"
    play.deadline, play.champion, play.left = event.deadline, event.champion, len(event.winners)
    for pair, winner in zip(play.pairs, event.winners, strict=True):
        pair.winner = winner
        for account in pair.players:
            if account != winner:
                play.contestants[account].place = play.left + 1
