"""The base of all events, and the events that every game has.

An event records an outcome, never an intention, so that a later change of the rules cannot rewrite a stored game.
"""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from scenarios.personal import Authored, Impersonal, Personal, QuotedName
from scenarios.state import Placing, Signature, Status

EVENT_TYPES: dict[tuple[str, int], type["Event"]] = {}


class Event(BaseModel):
    """`event_name` and `event_version` are stored in the journal: once released, a pair must stay readable."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # built at first use, which shortens a restart

    event_name: ClassVar[str]
    event_version: ClassVar[int] = 1
    # Where one person names many sides, an event at a time: the field whose number keeps their erased names apart.
    names_numbered_by: ClassVar[str | None] = None
    is_shared: ClassVar[bool] = False  # it is one of this module's. A game's own skip the shared rules' many cases

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.is_shared |= cls.__module__ == __name__
        if EVENT_TYPES.setdefault((cls.event_name, cls.event_version), cls) is not cls:
            raise TypeError(f"{cls.__name__} reuses the event name {cls.event_name}")


class Announced(Event):
    event_name = "announced"
    title: Authored[str]
    timezone: Impersonal[str]
    host: int | None
    practice: bool
    starts_at: int | None
    auto_start: bool
    at: int = 0


class StatusChanged(Event):
    """Also ends a pause."""

    event_name = "status_changed"
    status: Status
    reason: Impersonal[str] | None = None


class Reset(Event):
    event_name = "reset"


class Paused(Event):
    event_name = "paused"
    at: int


class Resumed(Event):
    event_name = "resumed"
    shift_ms: int
    starts_at: int | None


class TimeReturned(Event):
    event_name = "time_returned"
    at: int
    lost_ms: int
    shift_ms: int


class ClockSetBack(Event):
    event_name = "clock_set_back"
    by_ms: int


class StartMissed(Event):
    event_name = "start_missed"


class MessageSent(Event):
    event_name = "message_sent"
    at: int
    text: Personal[str]
    team: QuotedName[str] | None
    seat: int | None
    by: Signature | None = None


class Notified(Event):
    """Made by `scenarios.notices.tell`. The values of its phrase are sorted by what an erasure does to them."""

    event_name = "notified"
    key: Impersonal[str]
    numbers: dict[Impersonal[str], int]
    texts: dict[Impersonal[str], Personal[str]]
    teams: dict[Impersonal[str], QuotedName[str]]
    people: dict[Impersonal[str], int]
    reason: Personal[str] | None
    seats: list[int]
    accounts: list[int]
    signed: bool
    at: int = 0
    by: Signature | None = None


class Frozen(Event):
    event_name = "frozen"
    at: int
    placings: QuotedName[list[Placing]]


class Revealed(Event):
    """With no `from_place` all is out, and the freeze is over."""

    event_name = "revealed"
    from_place: int | None


class Seated(Event):
    """Practice bots have negative account ids."""

    event_name = "seated"
    seat: int
    accounts: list[int]


class Unseated(Event):
    event_name = "unseated"
    accounts: list[int]


class NothingChanged(Event):
    """Gives a command that had no effect a line in the journal, so that a late copy of it has none either."""

    event_name = "nothing_changed"
