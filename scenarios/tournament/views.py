"""What the public, an entrant and staff see. The bracket is too large for a view, which holds its latest changes."""

from collections.abc import Iterable
from dataclasses import dataclass

from scenarios.commands import Access
from scenarios.contract import Json, Lens
from scenarios.state import LIVE, Actor, Game, Status
from scenarios.tournament import entry, standings
from scenarios.tournament.events import Reported, Ruled
from scenarios.tournament.fixtures import BYE, Feed
from scenarios.tournament.play import Entrant, Match, Play
from scenarios.tournament.reports import holds, may_know_room
from scenarios.tournament.setup import Room

ENTRANTS_SHOWN = 32
CHANGES_SHOWN = 10
REPORTS_SHOWN = 8
RULINGS_SHOWN = 30

_ROOM = set(Room.model_fields)


@dataclass(frozen=True, slots=True)
class Views:
    game: Game[Play]
    lens: Lens

    @property
    def play(self) -> Play:
        return self.game.play

    def public(self) -> Json:
        play, finished = self.play, self.game.status is Status.FINISHED
        # A single game's one match may have a thousand sides.
        recent = 0 if play.setup.format == "one_game" else CHANGES_SHOWN
        return play.setup.model_dump(exclude=_ROOM) | {
            "host": self.game.host and self.lens.login(self.game.host),
            "capacity": play.setup.capacity,
            "entrant_count": len(play.entrants),
            "entrants": self.entrants(ENTRANTS_SHOWN),
            "check_in_open": play.check_in_open,
            "checked_in_count": sum(entrant.checked_in for entrant in play.entrants.values()),
            "bracket": self.bracket(since=max(0, len(play.changes) - recent)),
            "table": self._table() if play.setup.format == "round_robin" else None,
            "champion": self._name(standings.champion(play)) if finished else None,
            "standings": self._standings() if finished else None,
        }

    def seat(self, seat: int) -> Json:
        entrant = self.play.entrants[seat]
        left = [match for match in self.play.matches_of(seat) if not match.position.settled]
        playing = left and self.game.status is Status.ACTIVE and seat not in self.play.disqualified
        match = None
        if playing:
            # In a round robin, a match that only waits for staff does not hide the next one.
            upcoming = min(left, key=lambda each: (not each.disputed, seat in each.reports, not each.reports))
            match = {"id": upcoming.id, "room": upcoming.room.model_dump()} | self._evidence(upcoming, seat)
        own = {"invitation": entrant.invitation, "match": match}
        return self._entrant(entrant) | self.play.setup.model_dump(include=_ROOM) | own

    def staff(self) -> Json:
        rulings = [self._ruling(ruling) for ruling in self.play.rulings[-RULINGS_SHOWN:]]
        return self.play.setup.model_dump(include=_ROOM) | {"rulings": rulings}

    def entrants(self, limit: int | None = None) -> list[Json]:
        return [self._entrant(entrant) for entrant in entry.line_up(self.play)[:limit]]

    def bracket(self, since: int | None = None) -> Json:
        """All matches, or those that changed after the revision `since`."""
        play = self.play
        ids = play.matches if since is None else sorted(set(play.changes[since:]))
        matches = [self._match(play.matches[match_id]) for match_id in ids]
        return {"drawn_at": play.drawn_at, "since": since, "revision": len(play.changes), "matches": matches}

    def match_for(self, match: Match, actor: Actor | None) -> Json:
        """One match, with what this person may know of it and do to it."""
        game, seat = self.game, self.game.seating.seat_of.get(actor.account) if actor else None
        is_side = seat is not None and seat in match.position.sides
        is_referee = actor is not None and holds(game, actor, Access.REFEREE)
        is_open = game.status is Status.ACTIVE and match.position.state == "ready"
        knows_room = actor is not None and may_know_room(game, actor, match)
        view = self._match(match) | {
            "room": match.room.model_dump() if knows_room else None,
            "may_set_room": knows_room and game.status in LIVE and not match.position.settled,
            "may_report": is_side and is_open,
            "may_confirm": is_referee and not is_side and is_open,
            "may_correct": is_referee and not is_side and match.position.ruled and game.status is not Status.CANCELLED,
        }
        if not (is_side or is_referee):
            return view | {"reports": [], "confirms_at": None, "rulings": []}
        return view | self._evidence(match, seat) | {"rulings": [self._ruling(each) for each in self._history(match)]}

    def _name(self, seat: int | None) -> str | None:
        return self.play.name(seat, self.lens.login) if seat else None

    def _entrant(self, entrant: Entrant) -> Json:
        roster = self.game.seating.accounts_at[entrant.seat] if entrant.team else []
        return {
            "name": self._name(entrant.seat),
            "players": [self.lens.login(account) for account in roster],  # the captain first
            "checked_in": entrant.checked_in,
            "disqualified": entrant.seat in self.play.disqualified,
        }

    def _match(self, match: Match) -> Json:
        fixture, position = match.fixture, match.position
        return {
            "id": match.id,
            "number": fixture.number,
            "bracket": fixture.bracket,
            "round": fixture.round,
            "stage": fixture.stage,
            "sides": [self._name(seat) for seat in position.sides],
            "seeds": [self.play.seeds.get(seat or BYE) for seat in position.sides],
            "byes": [seat == BYE for seat in position.sides],
            "origins": [origin._asdict() if isinstance(origin, Feed) else None for origin in fixture.origins],
            "state": match.state,
            "winner": self._name(position.winner),
            "score": position.score,
            "walkover": position.walkover,
        }

    def _evidence(self, match: Match, seat: int | None) -> Json:
        shown = sorted(_telling(match.reports.values(), seat), key=lambda each: self.play.seeds[each.seat])
        return {"reports": [self._report(each) for each in shown], "confirms_at": self.lens.deadline(match.confirms_at)}

    def _report(self, report: Reported) -> Json:
        return {
            "side": self._name(report.seat),
            "by": self.lens.login(report.by),
            "at": report.at,
            "winner": self._name(report.winner),
            "score": report.score,
            "screenshot": self.lens.media_url(report.screenshot),
        }

    def _history(self, match: Match) -> list[Ruled]:
        barred = match.position.sides if match.position.walkover == "disqualified" else []
        return [
            each for each in self.play.rulings if each.match == match.id or (not each.match and each.entrant in barred)
        ]

    def _ruling(self, ruling: Ruled) -> Json:
        return ruling.model_dump() | {
            "entrant": self._name(ruling.entrant),
            "by": self.lens.login(ruling.by) if ruling.by else None,
        }

    def _standings(self) -> list[Json]:
        return [{"name": self._name(seat), "place": place} for seat, place in standings.places(self.play).items()]

    def _table(self) -> list[Json]:
        records = standings.records(self.play)
        return [
            {
                "name": self._name(seat),
                "place": place,
                "played": records[seat].played,
                "wins": len(records[seat].beaten),
                "difference": records[seat].difference,
            }
            for seat, place in standings.places(self.play).items()
        ]


def _telling(reports: Iterable[Reported], seat: int | None) -> list[Reported]:
    """A crowded single game shows the viewer's own report, then one for each claim, then those with pictures."""
    ordered = sorted(reports, key=lambda each: (each.seat != seat, each.screenshot is None))
    first_of_claim = {(each.winner, str(each.score)): each.seat for each in reversed(ordered)}
    speakers = set(first_of_claim.values())
    return sorted(ordered, key=lambda each: each.seat not in speakers)[:REPORTS_SHOWN]


def screenshots(game: Game[Play], actor: Actor) -> set[str]:
    if holds(game, actor, Access.REFEREE):
        matches: Iterable[Match] = game.play.matches.values()
    else:
        matches = game.play.matches_of(seat) if (seat := game.seating.seat_of.get(actor.account)) else ()
    return {report.screenshot for match in matches for report in match.reports.values() if report.screenshot}
