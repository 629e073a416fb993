"""What a game must provide for the engine to run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, MutableSequence, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from scenarios.commands import Body
from scenarios.events import Announced, Event, Seated, Unseated
from scenarios.refusals import Conflict, Invalid, NotFound, Text
from scenarios.state import Actor, Game, Play, Role, Seating, Side, Status, Timed
from scenarios.state import Placing as Placing

Content = TypeVar("Content")
Item = TypeVar("Item")

Json = dict[str, Any]
ViewPart = Mapping[str, Any]  # a scenario narrows it to a TypedDict of its own
Logins = Callable[[int], str]


class Rng(Protocol):
    def randint(self, a: int, b: int) -> int: ...

    def choice(self, seq: Sequence[Item]) -> Item: ...

    def shuffle(self, x: MutableSequence[Any]) -> None: ...


@dataclass(frozen=True, slots=True)
class Draft(Generic[Content]):
    """A game as its author wrote it."""

    heading: Announced
    content: Content


@dataclass(frozen=True, slots=True)
class Command:
    body: Body
    actor: Actor
    login: Logins
    draft: Draft[Any] | None = None  # comes with the command that announces the game
    paused_ms: int = 0  # how far the real time is ahead of the rules' `now`


@dataclass(frozen=True, slots=True)
class Decision:
    events: Sequence[Event]
    outcome: str | None = None


class NotedRefusal(Conflict):
    """Leaves `notes` in the journal. They only log the refusal, and change no score, clock or place."""

    def __init__(self, code: str, text: Text, notes: Sequence[Event]) -> None:
        super().__init__(code, text, logged=True)
        self.notes = notes


@dataclass(frozen=True, slots=True)
class Bot:
    """Whom a move is chosen for. With no account it is the host: an organiser who does not play."""

    account: int | None
    login: Logins
    skill: float = 1.0  # the share of its moves that are good ones, in a game that has good and bad

    def does_well(self, rng: Rng) -> bool:
        return rng.randint(0, 999) < self.skill * 1000


@dataclass(slots=True)
class Audiences:
    """Whose view changed. `counters` is a change of the public and staff views that may wait a second in a crowd."""

    public: bool = False
    staff: bool = False
    counters: bool = False
    all_seats: bool = False
    seats: set[int] = field(default_factory=set)
    notified: set[int] = field(default_factory=set)  # accounts that have a new notice

    @classmethod
    def everyone(cls) -> "Audiences":
        return cls(public=True, staff=True, all_seats=True)

    def include(self, other: "Audiences") -> None:
        self.public |= other.public
        self.staff |= other.staff
        self.counters |= other.counters
        self.all_seats |= other.all_seats
        self.seats |= other.seats
        self.notified |= other.notified


@dataclass(frozen=True, slots=True)
class Lens:
    """What a view needs from outside the state. `now` stands still during a pause, while `paused_ms` grows."""

    game_id: int
    now: int
    paused_ms: int
    login: Logins
    translate: Callable[[Text], str] = str  # only for what goes to one person: the other parts are shared

    def deadline(self, at: int | None) -> int | None:
        """A deadline as clients must see it: during a pause it keeps its distance from the server's time."""
        return None if at is None else at + self.paused_ms

    def media_url(self, name: str | None) -> str | None:
        return f"/games/{self.game_id}/media/{name}" if name else None


class Scenario(ABC, Generic[Play, Content]):
    """The rules of one kind of game. Only `evolve` and `shift` change the state, and they only assign."""

    commands: ClassVar[tuple[type[Body], ...]]
    reset_keeps_entrants: ClassVar[bool] = True
    pauses_teams: ClassVar[bool] = False  # whether each team has clocks of its own
    counts_seconds: ClassVar[bool] = False  # even a quick restart gives its clocks their time back

    @abstractmethod
    def new_play(self) -> Play: ...

    def play_after_reset(self, play: Play) -> Play:
        """The state of a new run."""
        return self.new_play()

    def problems(self, content: Content) -> list[Text]:
        """What keeps this content from being announced."""
        return []

    @abstractmethod
    def publish(self, game: Game[Play], content: Content) -> Sequence[Event]:
        """Events that copy the authored content into the journal."""

    @abstractmethod
    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        """The first events of play. Refuses when too few have come."""

    def stop(self, game: Game[Play], now: int) -> Sequence[Event]:
        """What comes just before staff finish or cancel the running game."""
        return ()

    @abstractmethod
    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        """Judges one of `commands`, or a team's pause or resume. The sender's role is already checked."""

    @abstractmethod
    def next_deadline(self, game: Game[Play]) -> int | None:
        """Asked only while the game is announced or running, and not paused."""

    @abstractmethod
    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        """What happens when the next deadline falls. `now` is that deadline, however late the server is."""

    @abstractmethod
    def evolve(self, game: Game[Play], event: Event) -> None:
        """Applies an event to `game.play`. Common events come here too, after the lifecycle has applied them."""

    @abstractmethod
    def shift(self, play: Play, by_ms: int) -> None:
        """Moves every running clock later, after a pause or an outage."""

    @abstractmethod
    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        """Whose view one of the scenario's own events changed. Asked after `evolve`."""

    @abstractmethod
    def public_view(self, game: Game[Play], lens: Lens) -> ViewPart: ...

    @abstractmethod
    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> ViewPart: ...

    @abstractmethod
    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> ViewPart: ...

    @abstractmethod
    def results(self, game: Game[Play]) -> Sequence[Placing]: ...

    def points(self, game: Game[Play]) -> Mapping[int, float]:
        """By seat, for staff's results and exports, where they may hold halves and so cannot be a `Placing`'s score."""
        return {}

    def times(self, game: Game[Play]) -> Mapping[int, Timed]:
        """By seat, in a game that ranks by time. A finished game stores only places and scores."""
        return {}

    def written_score(self, game: Game[Play], score: float) -> str | None:
        """For a score that does not read as a number, such as a time. An empty text shows none."""
        return None

    def disqualified(self, game: Game[Play]) -> Collection[int]:
        """The seats that results, exports and the projector mark so. `results` must put them last."""
        return ()

    def took_no_part(self, game: Game[Play]) -> Collection[int]:
        """The seats that have a place though they did not play. A shift's standings give them nothing."""
        return ()

    def why_disqualified(self, game: Game[Play], seat: int) -> str | None:
        """For staff's results and exports."""
        return None

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        """A command that `decide` would accept from the bot now, joining included, or None if it has nothing to do.

        The host is offered only what play cannot go on without. Asked while the game is announced or running, and not
        paused. Bots that keep making these moves must bring the game to its end, with the help of its deadlines.
        """
        return None

    @property
    def has_bots(self) -> bool:
        return type(self).choose_move is not Scenario.choose_move

    def describe(self, game: Game[Play], body: Body) -> Text | None:
        """The command's line in the audit log. A scenario may put names in place of its ids."""
        return body.describe()

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        """The fields of the public view that would give the standings away, as they must read during a freeze."""
        if "standings" not in public:
            return {}
        return {"standings": [{"team": p.team, "score": p.score, "place": p.place} for p in placings]}

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        """What going to `status` now would drop or leave undone. Staff are shown it, and agree, first.

        DEVELOP is a reset once the game has started. The step is refused if these texts have changed since they were
        shown, so they must hold nothing that changes by the second.
        """
        return ()

    def holds(self, game: Game[Play], seat: int) -> bool:
        """Whether the running game takes this seat's whole attention, so that its players may not queue for another."""
        return False

    def only_watches(self, game: Game[Play], seat: int) -> bool:
        """Whether this seat has no more part in the game, so that its players are offered to watch and not to play."""
        return False

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        """Who takes part, with a side for each seat that `results` may name. By default, the seated players."""
        return [Side(seat, accounts) for seat, accounts in game.seating.accounts_at.items()]

    def team_seat(self, game: Game[Play], name: str) -> int:
        seats = {side.name: side.seat for side in self.sides(game) if side.name}
        if not seats:
            raise no_teams()
        if name not in seats:
            raise NotFound("unknown_team", Text("There is no team “%(team)s” in this game.", team=name))
        return seats[name]

    def media(self, game: Game[Play], actor: Actor) -> Collection[str]:
        """The names of the game's files that this person may download."""
        return ()


def no_teams() -> Invalid:
    return Invalid("no_teams", Text("This game has no teams."))


def reseat(seating: Seating, wanted: Iterable[tuple[int, Sequence[int]]]) -> list[Event]:
    """The events that turn `seating` into the wanted (seat, accounts) pairs. Whoever is named twice gets the last."""
    seat_of = {account: seat for seat, accounts in wanted for account in accounts}
    newcomers: dict[int, list[int]] = {}
    for account, seat in seat_of.items():
        if seating.seat_of.get(account) != seat:
            newcomers.setdefault(seat, []).append(account)
    events: list[Event] = [Seated(seat=seat, accounts=accounts) for seat, accounts in newcomers.items()]
    if leaving := [account for account in seating.seat_of if account not in seat_of]:
        events.append(Unseated(accounts=leaving))
    return events
