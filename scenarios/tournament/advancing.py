"""What a result does to the later matches. It is worked out beside the state, which it never changes."""

from collections.abc import Collection, Iterable, Sequence
from heapq import heappop, heappush

from scenarios.events import Event, StatusChanged
from scenarios.state import Game, Status
from scenarios.tournament.events import Advanced, Position
from scenarios.tournament.fixtures import BYE, Feed, Fixture, Source
from scenarios.tournament.play import Play


class Advance:
    """`positions` gathers every match that changes, and `voided` those of them that had been played."""

    def __init__(self, play: Play, disqualified: Collection[int] | None = None) -> None:
        self._play = play
        self._disqualified = play.disqualified if disqualified is None else disqualified
        self.positions: dict[int, Position] = {}
        self.voided: list[int] = []

    def settle(self, match_id: int, position: Position) -> "Advance":
        self.positions[match_id] = position
        self._follow(self._play.matches[match_id].followers, reopened=())
        return self

    def reopen(self, match_ids: Collection[int]) -> "Advance":
        """Judges these matches afresh, though their sides may be the same."""
        self._follow(match_ids, reopened=set(match_ids))
        return self

    def events(self, game: Game[Play]) -> list[Event]:
        """The moves in the bracket, and the end of the tournament or its reopening."""
        events: list[Event] = [Advanced(positions=self.positions)]
        if game.status is Status.FINISHED:
            if any(position.state == "ready" for position in self.positions.values()):
                events.append(StatusChanged(status=Status.ACTIVE))
        elif all(self._position(match_id).settled for match_id in reversed(self._play.matches)):
            events.append(StatusChanged(status=Status.FINISHED))
        return events

    def _position(self, match_id: int) -> Position:
        return self.positions.get(match_id) or self._play.matches[match_id].position

    def _follow(self, first: Iterable[int], reopened: Collection[int]) -> None:
        # In the order of ids, so that a match is looked at only after all that feed it.
        due, seen = sorted(first), set()
        while due:
            match = self._play.matches[heappop(due)]
            if match.id in seen:
                continue
            seen.add(match.id)
            sides = self._sides(match.fixture)
            if sides != match.position.sides or match.id in reopened:
                if match.position.ruled or match.reports:
                    self.voided.append(match.id)
                self.positions[match.id] = self._opening(sides)
                for follower in match.followers:
                    heappush(due, follower)

    def _sides(self, fixture: Fixture) -> list[int | None]:
        if fixture.stage == "reset" and not self._needs_reset(fixture.sources[0]):
            return [BYE, BYE]
        return [self._side(source) for source in fixture.sources]

    def _needs_reset(self, source: Source) -> bool:
        """Only when the unbeaten side has lost, or still may lose, the grand final."""
        assert isinstance(source, Feed)
        final = self._position(source.match)
        return BYE not in final.sides and (not final.settled or final.winner == final.sides[1])

    def _side(self, source: Source) -> int | None:
        if isinstance(source, int):
            return source
        earlier = self._position(source.match)
        if source.take == "loser" and BYE in earlier.sides:
            return BYE
        if not earlier.settled:
            return None
        if earlier.winner is None:
            return BYE
        return earlier.winner if source.take == "winner" else next(s for s in earlier.sides if s != earlier.winner)

    def _opening(self, sides: Sequence[int | None]) -> Position:
        entrants = [seat for seat in sides if seat]
        able = [seat for seat in entrants if seat not in self._disqualified]
        if None in sides or len(able) > 1:
            return Position(sides=list(sides), state="pending" if None in sides else "ready")
        return Position(
            sides=list(sides),
            state="confirmed" if len(entrants) > 1 else "bye" if entrants else "skipped",
            winner=able[0] if able else None,
            walkover="disqualified" if able != entrants else None,
        )
