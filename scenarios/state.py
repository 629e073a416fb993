"""What every game's state has in common. Times are integer milliseconds since the epoch."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

Play = TypeVar("Play")
Score = int | float  # with at most two decimals. Both types are named, so that JSON keeps a whole one whole

MOST_TEAMS = 500  # that an organiser gives to one game
NOTICES_KEPT = 20  # for each account and seat


class Status(StrEnum):
    DEVELOP = "DEVELOP"
    WAITING_ACTIVE = "WAITING_ACTIVE"
    ACTIVE = "ACTIVE"
    FINISHED = "FINISHED"
    CANCELLED = "CANCELLED"


LIVE = (Status.WAITING_ACTIVE, Status.ACTIVE)
OVER = (Status.FINISHED, Status.CANCELLED)


class Role(StrEnum):
    ORGANISER = "organiser"
    MODERATOR = "moderator"
    PLAYER = "player"
    HOST = "host"  # never an account's role: it is held in one game, by the player who made it


@dataclass(frozen=True, slots=True)
class Actor:
    account: int
    role: Role
    only_game: int | None = None  # for an account that was made for one game
    only_team: int | None = None  # for a team's card


SERVER = Actor(account=0, role=Role.ORGANISER)


@dataclass(slots=True)
class Seating:
    """Who plays. A seat is whatever shares one `me` view: a team, or a single player. Seats keep joining order."""

    seat_of: dict[int, int] = field(default_factory=dict)
    accounts_at: dict[int, list[int]] = field(default_factory=dict)

    def add(self, seat: int, accounts: Iterable[int]) -> None:
        for account in accounts:
            self.remove([account])
            self.seat_of[account] = seat
            self.accounts_at.setdefault(seat, []).append(account)

    def remove(self, accounts: Iterable[int]) -> None:
        for account in accounts:
            if (seat := self.seat_of.pop(account, None)) is not None:
                self.accounts_at[seat].remove(account)
                if not self.accounts_at[seat]:
                    del self.accounts_at[seat]


@dataclass(frozen=True, slots=True)
class Side:
    """Whoever takes one place in a game: a team, a single player, or only a name."""

    seat: int
    accounts: Sequence[int] = ()
    name: str | None = None  # None: a single player, who goes by a login that may be erased
    team: int | None = None  # the stored team, in a game that was given its teams

    def called(self, login: Callable[[int], str]) -> str:
        return self.name or login(self.seat)


@dataclass(frozen=True, slots=True)
class Signature:
    """Who wrote or did something, and in what role they did it."""

    account: int
    role: Role


@dataclass(frozen=True, slots=True)
class Message:
    number: int
    at: int
    text: str
    team: str | None
    seat: int | None
    by: Signature | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    number: int
    at: int
    key: str  # of its phrase
    values: Mapping[str, object]
    people: Mapping[str, int]  # more values, which are shown as logins
    reason: str | None
    by: Signature | None


@dataclass(slots=True)
class Noticeboard:
    """Filed by reader, so that reading one person's notices costs the same in any crowd."""

    posted: int = 0  # in all runs
    of_seat: dict[int, list[Notice]] = field(default_factory=dict)
    of_account: dict[int, list[Notice]] = field(default_factory=dict)

    def post(self, notice: Notice, seats: Iterable[int], accounts: Iterable[int]) -> None:
        self.posted += 1
        for files, readers in ((self.of_seat, seats), (self.of_account, accounts)):
            for reader in readers:
                files[reader] = [*files.get(reader, ()), notice][-NOTICES_KEPT:]

    def read_by(self, account: int, seat: int | None) -> list[Notice]:
        """The newest, oldest first."""
        shared = () if seat is None else self.of_seat.get(seat, ())
        by_number = {notice.number: notice for notice in (*self.of_account.get(account, ()), *shared)}
        return [by_number[number] for number in sorted(by_number)[-NOTICES_KEPT:]]

    def clear(self) -> None:
        self.of_seat, self.of_account = {}, {}


@dataclass(frozen=True, slots=True)
class Outage:
    ended_at: int
    lost_ms: int


@dataclass(frozen=True, slots=True)
class Timed:
    """The result in a game that ranks by how much a side has solved, and then by its time."""

    solved: int
    time_s: int


@dataclass(frozen=True, slots=True)
class Placing:
    seat: int
    place: int
    score: Score | None = None
    team: str | None = None
    timed: Timed | None = None


@dataclass(slots=True)
class Freeze:
    """The standings are kept from everyone but staff, until they are revealed from the last place up."""

    at: int
    placings: list[Placing]  # as they stood then
    revealed_from: int | None = None  # this place and those below it are out


@dataclass(slots=True)
class Game(Generic[Play]):
    """`play` belongs to the scenario; the rest is kept by the lifecycle, and a scenario only reads it."""

    play: Play
    status: Status = Status.DEVELOP
    reason: str | None = None
    title: str = ""
    timezone: str = "UTC"
    host: int | None = None
    practice: bool = False
    run: int = 1  # a reset begins the next
    announced_at: int = 0
    starts_at: int | None = None
    auto_start: bool = True
    start_missed: bool = False
    paused_at: int | None = None
    outage: Outage | None = None
    freeze: Freeze | None = None
    seating: Seating = field(default_factory=Seating)
    messages: list[Message] = field(default_factory=list)
    notices: Noticeboard = field(default_factory=Noticeboard)

    @property
    def timed_start(self) -> int | None:
        """When the game will start by itself, if it will."""
        waits_for_clock = self.status is Status.WAITING_ACTIVE and self.auto_start and not self.start_missed
        return self.starts_at if waits_for_clock else None

    def clock(self, now: int) -> int:
        """The time as the rules see it: it stands still during a pause."""
        return now if self.paused_at is None else self.paused_at

    def role_of(self, actor: Actor) -> Role:
        return Role.HOST if actor.account == self.host and actor.role is not Role.ORGANISER else actor.role
