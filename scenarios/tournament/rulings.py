"""What staff decide: results, no-shows, corrections and disqualifications."""

from collections.abc import Iterator
from dataclasses import dataclass

from scenarios.contract import Logins
from scenarios.events import Event
from scenarios.notices import tell
from scenarios.refusals import Conflict, Invalid, Text
from scenarios.state import Game
from scenarios.tournament import claims, reports, told
from scenarios.tournament.advancing import Advance
from scenarios.tournament.commands import Confirm, Correct, Disqualify, NoShow, Reinstate
from scenarios.tournament.events import Position, Ruled, RulingKind
from scenarios.tournament.impartiality import Impartiality
from scenarios.tournament.match_view import match_view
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
        score = command.score or (None if command.no_score else claims.reported_score(match, winner))
        position = Position(sides=match.position.sides, state="confirmed", winner=winner, score=score)
        advance = Advance(self.game.play).settle(match.id, position)
        if advance.settles_all() and not reports.all_claim(self.game.play, match, winner, score):
            self._impartial.require_no_title(advance, self._other_outcomes(match))
        ruling = self._ruling("confirmed", match.id, winner, command.reason, score)
        return [ruling, *advance.events(self.game, reopens=False)]

    def no_show(self, command: NoShow) -> list[Event]:
        match = self._ready_match(command)
        winner = self._winner_if_any(match, command.winner)
        position = Position(sides=match.position.sides, state="confirmed", winner=winner, walkover="no_show")
        advance = Advance(self.game.play).settle(match.id, position)
        if winner is None:
            self._impartial.require_no_bye(advance)
        self._impartial.require_no_title(advance, self._other_outcomes(match))
        ruling = self._ruling("no_show", match.id, winner, command.reason)
        return [ruling, *told.of_no_show(match, position, command.reason), *advance.events(self.game, reopens=False)]

    def correct(self, command: Correct) -> list[Event]:
        match = claims.meant_match(self.game, command, self.login)
        self._impartial.require_not_in([match])
        claims.require_unchanged(self.game.play, match, command, self.login)
        if match.position.walkover == "disqualified":
            raise Conflict(
                "disqualified", Text("A disqualification decided this match. Reinstate the entrant instead.")
            )
        if not match.position.ruled:
            raise Conflict("not_confirmed", Text("Only a confirmed result can be corrected."))
        position = self._corrected(match, command)
        advance = Advance(self.game.play).settle(match.id, position)
        ruling = self._ruling("corrected", match.id, position.winner, command.reason, position.score)
        notices = told.of_correction(self.game.play, match, position, command.reason)
        return [ruling, *self._redo(advance, command), *notices]

    def disqualify(self, command: Disqualify) -> list[Event]:
        claims.require_drawn(self.game)
        play = self.game.play
        seat = play.seat_named(command.entrant, self.login)
        if seat in play.disqualified:
            raise Conflict("disqualified", Text("“%(name)s” is disqualified.", name=command.entrant))
        left = [match for match in play.matches_of(seat) if not match.position.settled]
        if not left:
            self._impartial.require_outsider()
        self._impartial.require_not_in(left)
        advance = Advance(play, play.disqualified | {seat}).reopen([match.id for match in left])
        self._require_no_gain(advance)
        ruling = self._ruling("disqualified", None, seat, command.reason)
        notice = tell(told.DISQUALIFIED(), seats=[seat], reason=command.reason)
        return [ruling, notice, *self._recount(advance), *advance.events(self.game, reopens=False)]

    def reinstate(self, command: Reinstate) -> list[Event]:
        claims.require_drawn(self.game)
        play = self.game.play
        seat = play.seat_named(command.entrant, self.login)
        if seat not in play.disqualified:
            raise Conflict("not_disqualified", Text("“%(name)s” is not disqualified.", name=command.entrant))
        if seat == self._impartial.seat:
            self._impartial.require_outsider()
        affected = [match for match in play.matches_of(seat) if not match.position.ruled]
        self._impartial.require_not_in(affected)
        advance = Advance(play, play.disqualified - {seat}).reopen([match.id for match in affected])
        ruling = self._ruling("reinstated", None, seat, command.reason)
        notice = tell(told.REINSTATED(), seats=[seat], reason=command.reason)
        return [ruling, *self._recount(advance), *self._redo(advance, command), notice]

    @property
    def _impartial(self) -> Impartiality:
        return Impartiality(self.game.play, self.game.seating.seat_of.get(self.account))

    def _ready_match(self, command: Confirm | NoShow) -> Match:
        match = claims.meant_match(self.game, command, self.login)
        self._impartial.require_not_in([match])
        if not claims.awaits_ruling(self.game, match):
            claims.require_ready(self.game, match, self.login)
        claims.require_unchanged(self.game.play, match, command, self.login)
        return match

    def _winner_if_any(self, match: Match, name: str | None) -> int | None:
        return None if name is None else claims.named_winner(self.game.play, match, name, self.login)

    def _corrected(self, match: Match, command: Correct) -> Position:
        """What the command leaves out stays as it was, if it still can."""
        before, winner = match.position, self._winner_if_any(match, command.winner)
        claims.check_score(self.game.play, match, winner, command.score)
        if command.no_show and command.score:
            raise Invalid("bad_score", Text("A no-show has no score."))
        stays_no_show = command.no_show is None and before.walkover == "no_show" and not command.score
        if winner is None or command.no_show or stays_no_show:
            return Position(sides=before.sides, state="confirmed", winner=winner, walkover="no_show")
        score = command.score if "score" in command.model_fields_set or winner != before.winner else before.score
        return Position(sides=before.sides, state="confirmed", winner=winner, score=score)

    def _other_outcomes(self, match: Match) -> Iterator[Advance]:
        """A win for each side, with the score that it has reported."""
        for seat in filter(None, match.position.sides):
            score = claims.reported_score(match, seat)
            position = Position(sides=match.position.sides, state="confirmed", winner=seat, score=score)
            yield Advance(self.game.play).settle(match.id, position)

    def _require_no_gain(self, advance: Advance) -> None:
        self._impartial.require_no_title(advance, otherwise=[Advance(self.game.play)])
        self._impartial.require_no_bye(advance)

    def _recount(self, advance: Advance) -> Iterator[Event]:
        for match in (each for each in advance.going_on if each.reports):
            yield (recounted := reports.recount(self.game.play, match, advance.disqualified, self.now))
            if blameless := [seat for seat in recounted.struck if seat not in advance.disqualified]:
                yield tell(told.REPORT_STRUCK(), seats=blameless, signed=False)

    def _redo(self, advance: Advance, command: Correct | Reinstate) -> list[Event]:
        """Voids nothing that the referee has not seen listed, and never a match of their own."""
        play = self.game.play
        voided = [play.matches[match_id] for match_id in advance.voided]
        self._impartial.require_not_in(voided)
        self._require_no_gain(advance)
        if set(command.void) != set(advance.voided):
            text = Text("Played matches that this voids: %(count)s. Confirm exactly that list.", count=len(voided))
            listed = [match_view(play, match, self.login) for match in voided]
            raise Conflict("void_mismatch", text, void=advance.voided, matches=listed)
        voidings = [self._ruling("voided", match_id, None, command.reason) for match_id in advance.voided]
        return [*voidings, *told.of_voiding(voided, command.reason), *advance.events(self.game)]

    def _ruling(
        self, kind: RulingKind, match: int | None, entrant: int | None, reason: str, score: list[int] | None = None
    ) -> Ruled:
        return Ruled(kind=kind, match=match, entrant=entrant, score=score, by=self.account, at=self.now, reason=reason)
