"""What staff decide: results, no-shows, corrections and disqualifications."""

from collections.abc import Iterable
from dataclasses import dataclass

from scenarios.contract import Logins
from scenarios.events import Event
from scenarios.lifecycle import require_active
from scenarios.refusals import Conflict, Forbidden, Text
from scenarios.state import Game, Status
from scenarios.tournament import claims
from scenarios.tournament.advancing import Advance
from scenarios.tournament.commands import Confirm, Correct, Disqualify, NoShow, Reinstate
from scenarios.tournament.events import Position, Ruled, RulingKind
from scenarios.tournament.play import Match, Play


@dataclass(frozen=True, slots=True)
class Referee:
    """One member of staff, ruling at one moment."""

    game: Game[Play]
    account: int
    login: Logins
    now: int

    def confirm(self, command: Confirm) -> list[Event]:
        match = self._ready_match(command)
        winner = claims.named_winner(self.game.play, match, command.winner, self.login)
        claims.check_score(self.game.play, match, winner, command.score)
        score = command.score or claims.reported_score(match, winner)
        position = Position(sides=match.position.sides, state="confirmed", winner=winner, score=score)
        advance = Advance(self.game.play).settle(match.id, position)
        return [self._ruling("confirmed", match.id, winner, command.reason, score), *advance.events(self.game)]

    def no_show(self, command: NoShow) -> list[Event]:
        match = self._ready_match(command)
        winner = self._winner_if_any(match, command.winner)
        position = Position(sides=match.position.sides, state="confirmed", winner=winner, walkover="no_show")
        advance = Advance(self.game.play).settle(match.id, position)
        return [self._ruling("no_show", match.id, winner, command.reason), *advance.events(self.game)]

    def correct(self, command: Correct) -> list[Event]:
        match = claims.meant_match(self.game, command, self.login)
        self._require_impartial([match])
        before = match.position
        if before.walkover == "disqualified":
            raise Conflict(
                "disqualified", Text("A disqualification decided this match. Reinstate the entrant instead.")
            )
        if not before.ruled:
            raise Conflict("not_confirmed", Text("Only a confirmed result can be corrected."))
        winner = self._winner_if_any(match, command.winner)
        claims.check_score(self.game.play, match, winner, command.score)
        score = command.score if "score" in command.model_fields_set or winner != before.winner else before.score
        walkover = None if winner else "no_show"
        position = Position(sides=before.sides, state="confirmed", winner=winner, score=score, walkover=walkover)
        advance = Advance(self.game.play).settle(match.id, position)
        ruling = self._ruling("corrected", match.id, winner, command.reason, score)
        return [ruling, *self._redo(advance, command)]

    def disqualify(self, command: Disqualify) -> list[Event]:
        require_active(self.game)
        play = self.game.play
        seat = play.seat_named(command.entrant, self.login)
        if seat in play.disqualified:
            raise Conflict("disqualified", Text("“%(name)s” is disqualified.", name=command.entrant))
        left = [match for match in play.matches_of(seat) if not match.position.settled]
        if not left:
            raise Conflict("no_matches_left", Text("“%(name)s” has no matches left.", name=command.entrant))
        self._require_impartial(left)
        advance = Advance(play, play.disqualified | {seat}).reopen([match.id for match in left])
        return [self._ruling("disqualified", None, seat, command.reason), *advance.events(self.game)]

    def reinstate(self, command: Reinstate) -> list[Event]:
        if self.game.status is not Status.FINISHED:
            require_active(self.game)
        play = self.game.play
        seat = play.seat_named(command.entrant, self.login)
        if seat not in play.disqualified:
            raise Conflict("not_disqualified", Text("“%(name)s” is not disqualified.", name=command.entrant))
        affected = [match for match in play.matches_of(seat) if not match.position.ruled]
        self._require_impartial(affected)
        advance = Advance(play, play.disqualified - {seat}).reopen([match.id for match in affected])
        return [self._ruling("reinstated", None, seat, command.reason), *self._redo(advance, command)]

    def _ready_match(self, command: Confirm | NoShow) -> Match:
        match = claims.meant_match(self.game, command, self.login)
        self._require_impartial([match])
        claims.require_ready(self.game, match, self.login)
        return match

    def _winner_if_any(self, match: Match, name: str | None) -> int | None:
        return None if name is None else claims.named_winner(self.game.play, match, name, self.login)

    def _redo(self, advance: Advance, command: Correct | Reinstate) -> list[Event]:
        """Voids nothing that the referee has not seen listed, and never a match of their own."""
        self._require_impartial(self.game.play.matches[match_id] for match_id in advance.voided)
        if set(command.void) != set(advance.voided):
            text = Text(
                "Played matches that this voids: %(count)s. Confirm exactly that list.", count=len(advance.voided)
            )
            raise Conflict("void_mismatch", text, void=advance.voided)
        voidings = [self._ruling("voided", match_id, None, command.reason) for match_id in advance.voided]
        return [*voidings, *advance.events(self.game)]

    def _require_impartial(self, matches: Iterable[Match]) -> None:
        seat = self.game.seating.seat_of.get(self.account)
        if seat is not None and any(seat in match.position.sides for match in matches):
            raise Forbidden("own_match", Text("This would decide a match of your own. A moderator must do it."))

    def _ruling(
        self, kind: RulingKind, match: int | None, entrant: int | None, reason: str, score: list[int] | None = None
    ) -> Ruled:
        return Ruled(kind=kind, match=match, entrant=entrant, score=score, by=self.account, at=self.now, reason=reason)
