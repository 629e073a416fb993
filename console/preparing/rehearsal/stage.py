"""A game that runs through the real rules with no database, and what a rehearsal tells of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from runtime.i18n import translate
from scenarios import lifecycle, views
from scenarios.commands import Body, Move, SetStatus
from scenarios.contract import Command, Draft, Json, Lens
from scenarios.events import Event
from scenarios.refusals import Text
from scenarios.state import SERVER, Actor, Game, Role, Status

MOST_MOVES = 50_000


class TooLong(Exception):
    """The bots have used up their moves."""


class Cast(NamedTuple):
    """`skill` is the share of codes and answers that a bot gets right in time."""

    bots: int
    skill: float
    seed: int
    language: str


class Place(NamedTuple):
    place: int
    name: str
    score: int | None = None
    remark: Text | None = None


@dataclass
class Report:
    length_s: int = 0
    moves: int = 0
    basis: Text | None = None  # what the bots' play assumes
    places: list[Place] = field(default_factory=list)
    story: list[tuple[int, Text]] = field(default_factory=list)  # seconds from the start
    cautions: list[Text] = field(default_factory=list)
    timeline: Any = None


@dataclass(frozen=True, kw_only=True)
class Rehearsal:
    """How one game is rehearsed."""

    play: "Callable[[Stage], None]"


class Stage:
    """The clock stands at 0 until the start. Bots are the accounts from 1 up."""

    def __init__(self, scenario: lifecycle.AnyScenario, draft: Draft[Any], cast: Cast) -> None:
        self.scenario, self.cast, self.content = scenario, cast, draft.content
        self.heading = draft.heading.model_copy(update={"starts_at": None, "host": None})
        self.game: lifecycle.AnyGame = Game(play=scenario.new_play())
        self.rng, self.now, self.report = Random(cast.seed), 0, Report()

    @property
    def running(self) -> bool:
        return self.game.status is Status.ACTIVE

    @property
    def lens(self) -> Lens:
        return Lens(game_id=0, now=self.now, paused_ms=0, login=self.login)

    def login(self, account: int) -> str:
        return translate(Text("Bot %(number)s", number=account), self.cast.language)

    def announce(self) -> None:
        self.send(None, SetStatus(status=Status.WAITING_ACTIVE))

    def start(self) -> None:
        self.send(None, SetStatus(status=Status.ACTIVE))

    def send(self, bot: int | None, body: Body) -> str | None:
        """With no bot, the organiser sends it. Returns the outcome."""
        if self.report.moves >= MOST_MOVES:
            raise TooLong
        actor = SERVER if bot is None else Actor(bot, Role.PLAYER)
        command = Command(body, actor, self.login, Draft(self.heading, self.content))
        decision = lifecycle.decide(self.scenario, self.game, command, self.now, self.rng)
        self.report.moves += bot is not None or isinstance(body, Move)
        self._apply(decision.events)
        self.wait_until(self.now)
        return decision.outcome

    def wait_until(self, moment: int) -> None:
        """Deadlines fall on the way, each at its own time. The clock stops where the game ends."""
        while (due := lifecycle.next_deadline(self.scenario, self.game)) is not None and due <= moment:
            self.now = max(self.now, due)
            self._apply(lifecycle.at_deadline(self.scenario, self.game, due, self.rng))
        self.now = moment if self.running else self.now
        self.report.length_s = self.now // 1000

    def public(self) -> Json:
        return views.public_part(self.scenario, self.game, self.lens)

    def me(self, bot: int) -> Json:
        return views.seat_part(self.scenario, self.game, self.game.seating.seat_of[bot], self.lens) or {}

    def tell(self, text: Text) -> None:
        self.report.story.append((self.now // 1000, text))

    def places(self) -> list[Place]:
        placings = sorted(self.scenario.results(self.game), key=lambda placing: placing.place)
        return [Place(each.place, each.team or self.login(each.seat), each.score) for each in placings]

    def _apply(self, events: Iterable[Event]) -> None:
        for event in events:
            lifecycle.evolve(self.scenario, self.game, event)
