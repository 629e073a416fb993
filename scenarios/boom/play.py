"""The state of one table, and how events change it."""

from dataclasses import dataclass, field
from typing import Literal

from scenarios.boom.events import (
    Card,
    Dealt,
    Ended,
    Ending,
    PenaltiesBegan,
    QuestionAsked,
    QuizPublished,
    TurnJudged,
    TurnOpened,
    Verdict,
)
from scenarios.boom.quiz import Question, Quiz
from scenarios.events import Event

# "judged" is over as soon as it begins, and no view shows it: its deadline is the moment of the verdict.
Phase = Literal["waiting", "preparing", "asking", "judged"]


@dataclass(slots=True)
class Player:
    """`seat` is the account's id, or on a shared device an index into the names."""

    seat: int
    clock_ms: int  # as it stood when the player's latest turn began or ended
    right: int = 0
    mistakes: int = 0
    out: bool = False
    last_right: int = 0  # the id of the last question that they answered rightly


@dataclass(frozen=True, slots=True)
class PastTurn:
    id: int
    seat: int
    card: Card
    verdict: Verdict
    chosen: int | None
    in_penalties: bool


@dataclass(slots=True)
class Play:
    quiz: Quiz = field(default_factory=Quiz)
    # Ids go on counting after a reset, so that a late answer from one run cannot land in the next.
    question_id: int = 0
    deck: list[Card] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)
    phase: Phase = "waiting"
    deadline: int | None = None
    turn: int = 0
    card_index: int = -1
    penalties: bool = False
    last: PastTurn | None = None
    ending: Ending | None = None
    winners: list[int] = field(default_factory=list)

    @property
    def shared_device(self) -> bool:
        return bool(self.quiz.names)

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return next(player for player in self.players if player.seat == self.turn)

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.players if not player.out]

    @property
    def right(self) -> int:
        return sum(player.right for player in self.players)

    @property
    def card(self) -> Card:
        return self.deck[self.card_index]

    def shown(self, card: Card) -> Question:
        """The question with its answers in the dealt order."""
        question = self.quiz.questions[card.question]
        return question.model_copy(update={"answers": [question.answers[index] for index in card.answers]})


def evolve(play: Play, event: Event) -> None:
    match event:
        case QuizPublished():
            play.quiz = event.quiz
        case Dealt():
            play.deck, play.players = event.deck, [Player(seat, event.clock_ms) for seat in event.seats]
        case TurnOpened():
            play.phase, play.deadline, play.turn, play.card_index = "preparing", event.deadline, event.seat, event.card
        case QuestionAsked():
            play.phase, play.deadline, play.question_id = "asking", event.deadline, event.id
        case TurnJudged():
            player = play.player
            player.clock_ms, player.right = event.clock_ms, event.right
            player.mistakes, player.out = event.mistakes, event.out
            if event.verdict == "right":
                player.last_right = play.question_id
            play.phase, play.deadline = "judged", event.at
            play.last = PastTurn(play.question_id, play.turn, play.card, event.verdict, event.chosen, play.penalties)
        case PenaltiesBegan():
            play.penalties = True
            for player in play.players:
                player.out = player.seat not in event.seats
        case Ended():
            play.ending, play.winners, play.deadline = event.ending, event.winners, None
