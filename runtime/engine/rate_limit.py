"""How fast one sender may send. It is counted in each process, since asking another would cost more than a move."""

from collections.abc import Hashable

from scenarios.refusals import Text, TooMany

PER_SECOND = 100
BURST = 1_000


class RateLimit:
    """A leaky bucket for each sender, kept as the time at which it will be empty."""

    def __init__(self) -> None:
        self._empty_at: dict[Hashable, int] = {}

    def spend(self, sender: Hashable, now: int) -> None:
        step_ms = 1000 // PER_SECOND
        empty_at = self._empty_at.get(sender, now)
        if not now < empty_at <= now + 2 * BURST * step_ms:  # only a step back of the clock leaves it further ahead
            empty_at = now
        empty_at += step_ms
        if empty_at - now > BURST * step_ms:
            raise TooMany("too_fast", Text("You are sending too fast. Wait a second."), retry_after_s=1)
        self._empty_at[sender] = empty_at

    def tidy(self, now: int) -> None:
        full_at = now + BURST * 1000 // PER_SECOND
        self._empty_at = {sender: at for sender, at in self._empty_at.items() if now < at <= full_at}
