"""How many games one player may open. Each takes room on the disk for good, so finished ones count too."""

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from scenarios.refusals import Text, TooMany

NEW_GAMES = parse("200/hour")


class Allowance:
    """Counted in each process, like the pace of commands."""

    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, account: int) -> None:
        if not self._limiter.hit(NEW_GAMES, str(account)):
            text = Text("One player can open %(most)s games an hour. Try again later.", most=NEW_GAMES.amount)
            raise TooMany("too_many_new_games", text)
