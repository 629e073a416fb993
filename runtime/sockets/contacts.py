"""When one sign-in was in touch with the server, and so when it was silent."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

SHORTEST_SILENCE_MS = 2_000
JUST_ENDED_MS = 30_000
SPANS_KEPT = 20


class Span(NamedTuple):
    began_at: int
    ended_at: int
    on_socket: bool = False  # it ended with a socket open, so a silence after it is not the phone's choice


class HandIn(NamedTuple):
    """The last time that the phone was believed, and the start of the silence that it spoke of."""

    at: int = 0
    silent_from: int = 0


@dataclass(frozen=True, slots=True)
class Contacts:
    """Joining two records gives the same in any order, so workers need not agree on one."""

    spans: tuple[Span, ...] = ()  # oldest first, with a silence between each two
    hand_in: HandIn = HandIn()  # noqa: RUF009 - a tuple

    @classmethod
    def from_json(cls, stored: Any, now: int) -> "Contacts":
        """What lies ahead was noted before the clock was set back."""
        spans = (Span(began_at, min(ended_at, now), on_socket) for began_at, ended_at, on_socket in stored["spans"])
        hand_in = HandIn(*stored["hand_in"])
        return cls(tuple(span for span in spans if span.began_at <= now), hand_in if hand_in.at <= now else HandIn())

    def to_json(self) -> dict[str, Any]:
        return {"spans": self.spans, "hand_in": self.hand_in}

    def __or__(self, other: "Contacts") -> "Contacts":
        return Contacts(_joined([*self.spans, *other.spans]), max(self.hand_in, other.hand_in))

    def extended(self, span: Span) -> "Contacts":
        """As `|`, and quick for the usual case: the phone goes on talking."""
        if self.spans and (last := self.spans[-1]).began_at <= span.began_at < last.ended_at + SHORTEST_SILENCE_MS:
            if (span.ended_at, span.on_socket) <= (last.ended_at, last.on_socket):
                return self
            return Contacts((*self.spans[:-1], Span(last.began_at, span.ended_at, span.on_socket)), self.hand_in)
        return self | Contacts((span,))

    def silence_around(self, at: int, now: int, fresh_ms: int = JUST_ENDED_MS) -> int | None:
        """When the silence that holds `at` began, if there was one and it has only just ended.

        It stays fresh while the phone goes on handing in, and while its signal is lost again.
        """
        spans = _joined([*self.spans, Span(now, now)])
        for index, (before, after) in enumerate(pairwise(spans), start=1):
            if before.ended_at <= at <= after.began_at:
                renewed_at = self.hand_in.at if self.hand_in.silent_from <= at else 0
                since = max(after.began_at, renewed_at)
                return before.ended_at if now - since - _cut_off_ms(spans[index:], since) <= fresh_ms else None
        return None


def _joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for span in sorted(spans):
        if not joined or span.began_at - joined[-1].ended_at >= SHORTEST_SILENCE_MS:
            joined.append(span)
        elif (span.ended_at, span.on_socket) > (joined[-1].ended_at, joined[-1].on_socket):
            joined[-1] = span._replace(began_at=joined[-1].began_at)
    return tuple(joined[-SPANS_KEPT:])


def _cut_off_ms(spans: Iterable[Span], since: int) -> int:
    gaps = ((before.ended_at, after.began_at) for before, after in pairwise(spans) if before.on_socket)
    return sum(max(0, ended_at - max(began_at, since)) for began_at, ended_at in gaps)
