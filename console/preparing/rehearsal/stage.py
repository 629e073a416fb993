"""A game that runs through the real rules with no database, and what a rehearsal tells of it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from runtime.i18n import translate
from scenarios import lifecycle, views
from scenarios.commands import Body, Move, SetStatus
from scenarios.contract import Bot, Command, Draft, Json, Lens
from scenarios.driver import MemoryDriver
from scenarios.events import Event
from scenarios.refusals import Text
from scenarios.state import SERVER, Actor, Role, Status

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
    score: float | str | None = None
    remark: Text | None = None


@dataclass
class Report:
    length_s: int = 0
    moves: int = 0
    basis: Text | None = None  # what the bots' play assumes
    places: list[Place] = field(default_factory=list)
    story: list[tuple[int, Text]] = field(default_factory=list)  # seconds from the start
    cautions: list[Text] = field(default_factory=list)
    timeline: Any = None  # for the game's own template to draw


class Stage(MemoryDriver):
    """The clock stands at 0 until the start. Bots are the accounts from 1 up, and None is the organiser."""

    rng: Random

    def __init__(self, scenario: lifecycle.AnyScenario, draft: Draft[Any], cast: Cast) -> None:
        super().__init__(scenario, Random(cast.seed))
        self.cast, self.content = cast, draft.content
        self.heading = draft.heading.model_copy(update={"starts_at": None, "host": None})
        self.now, self.report = 0, Report()

    @property
    def running(self) -> bool:
        return self.game.status is Status.ACTIVE

    @property
    def lens(self) -> Lens:
        return Lens(game_id=0, now=self.now, paused_ms=0, login=self.login)

    def login(self, account: int) -> str:
        return translate(Text("Bot %(number)s", number=account), self.cast.language)

    def admit(self, actor: Actor, body: Body) -> Command:
        return Command(body, actor, self.login, Draft(self.heading, self.content))

    def apply(self, events: Sequence[Event], at: int) -> None:
        self.now = max(self.now, at)
        super().apply(events, at)

    def announce(self) -> None:
        self.send(None, SetStatus(status=Status.WAITING_ACTIVE))

    def start(self) -> None:
        self.send(None, SetStatus(status=Status.ACTIVE))

    def choose(self, bot: int | None, skill: float | None = None) -> Body | None:
        """What the game's chooser offers the bot now."""
        chosen_for = Bot(bot, self.login, self.cast.skill if skill is None else skill)
        return lifecycle.choose_move(self.scenario, self.game, chosen_for, self.now, self.rng)

    def move(self, bot: int | None) -> bool:
        """Returns whether the bot had a move to make."""
        if body := self.choose(bot):
            self.send(bot, body)
        return body is not None

    def move_all(self, bots: Collection[int]) -> bool:
        """Gives each a move, and then the organiser. Returns whether anybody made one."""
        return sum(self.move(bot) for bot in (*bots, None)) > 0

    def gather(self, bots: Collection[int]) -> None:
        """Does all that there is to do before the start."""
        while self.game.status is Status.WAITING_ACTIVE and self.move_all(bots):
            pass

    def send(self, bot: int | None, body: Body) -> str | None:
        """Returns the outcome."""
        if self.report.moves >= MOST_MOVES:
            raise TooLong
        outcome = self.carry_out(SERVER if bot is None else Actor(bot, Role.PLAYER), body, self.now)
        self.report.moves += bot is not None or isinstance(body, (Move, *self.scenario.commands))
        return outcome

    def wait_until(self, moment: int) -> None:
        """Deadlines fall on the way, each at its own time. The clock stops where the game ends."""
        self.fire_deadlines(moment)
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
        return [Place(each.place, each.team or self.login(each.seat), self._shown(each.score)) for each in placings]

    def _shown(self, score: float | None) -> float | str | None:
        written = None if score is None else self.scenario.written_score(self.game, score)
        return score if written is None else written


def perform(play: Callable[[Stage], None], scenario: lifecycle.AnyScenario, draft: Draft[Any], cast: Cast) -> Report:
    """The rules and the play are handed in, so that a child process need not load the other games' views."""
    stage = Stage(scenario, draft, cast)
    report = stage.report
    try:
        play(stage)
    except TooLong:
        report.places = stage.places()
        report.cautions.insert(
            0, Text("The game is too large: the bots stopped after %(most)s moves.", most=report.moves)
        )
    report.cautions = list({str(caution): caution for caution in report.cautions}.values())
    return report
