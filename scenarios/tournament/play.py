"""A tournament's state, and how each event changes it."""

from dataclasses import dataclass, field

from scenarios.contract import Logins
from scenarios.events import Event
from scenarios.refusals import NotFound, Text
from scenarios.tournament import events
from scenarios.tournament.events import Position, Reported, Ruled
from scenarios.tournament.fixtures import Feed, Fixture
from scenarios.tournament.setup import Room, Setup
from scenarios.tournament.shapes import MatchState


@dataclass(slots=True)
class Entrant:
    seat: int
    team: str | None
    invitation: str | None
    checked_in: bool = False
    matches: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Match:
    fixture: Fixture
    position: Position
    followers: list[int] = field(default_factory=list)
    room: Room = field(default_factory=Room)
    reports: dict[int, Reported] = field(default_factory=dict)  # each seat's latest
    disputed: bool = False
    confirms_at: int | None = None

    @property
    def id(self) -> int:
        return self.fixture.id

    @property
    def state(self) -> MatchState:
        if self.position.state == "ready" and self.reports:
            return "disputed" if self.disputed else "reported"
        return self.position.state


@dataclass(slots=True)
class Play:
    setup: Setup = field(default_factory=Setup)
    entrants: dict[int, Entrant] = field(default_factory=dict)  # in joining order
    by_hand: list[int] = field(default_factory=list)  # the seats as the host has ordered them
    check_in_open: bool = False
    drawn_at: int | None = None
    seeds: dict[int, int] = field(default_factory=dict)  # by seat, best first
    matches: dict[int, Match] = field(default_factory=dict)
    waiting: dict[int, Match] = field(default_factory=dict)  # reported and not yet confirmed, oldest first
    disqualified: set[int] = field(default_factory=set)
    rulings: list[Ruled] = field(default_factory=list)
    changes: list[int] = field(default_factory=list)  # match ids; a client that knows its length asks for the rest

    def name(self, seat: int, login: Logins) -> str:
        return self.entrants[seat].team or login(seat)

    def seat_named(self, name: str, login: Logins) -> int:
        for seat in self.entrants:
            if self.name(seat, login) == name:
                return seat
        raise NotFound("unknown_entrant", Text("There is no entrant “%(name)s” in this tournament.", name=name))

    def match(self, match_id: int) -> Match:
        if match_id not in self.matches:
            raise NotFound("unknown_match", Text("There is no such match in this tournament."))
        return self.matches[match_id]

    def matches_of(self, seat: int) -> list[Match]:
        return [self.matches[match_id] for match_id in sorted(self.entrants[seat].matches)]

    def afresh(self) -> "Play":
        entrants = {seat: Entrant(seat, each.team, each.invitation) for seat, each in self.entrants.items()}
        return Play(self.setup, entrants, list(self.by_hand))


def evolve(play: Play, event: Event) -> None:
    match event:
        case events.Drawn():
            _lay_out(play, event)
        case events.Advanced():
            for match_id, position in event.positions.items():
                _move(play, play.matches[match_id], position)
        case events.Reported():
            match = play.waiting[event.match] = play.matches[event.match]
            match.reports[event.seat] = event
            match.disputed, match.confirms_at = event.disputed, event.confirms_at
            play.changes.append(match.id)
        case events.Ruled():
            play.rulings.append(event)
            if event.kind == "disqualified" and event.entrant:
                play.disqualified.add(event.entrant)
            elif event.kind == "reinstated" and event.entrant:
                play.disqualified.remove(event.entrant)
        case events.RoomSet(match=int(match_id)):
            play.matches[match_id].room = event.room
            play.changes.append(match_id)
        case events.RoomSet():
            play.setup = play.setup.model_copy(update=event.room.model_dump())
        case _:
            _evolve_entry(play, event)


def _evolve_entry(play: Play, event: Event) -> None:
    match event:
        case events.SetupPublished():
            play.setup, play.check_in_open = event.setup, False
            for entrant in play.entrants.values():
                entrant.checked_in = False
        case events.Entered():
            play.entrants[event.seat] = Entrant(event.seat, event.team, event.invitation)
            play.by_hand.append(event.seat)
        case events.Withdrew():
            del play.entrants[event.seat]
            play.by_hand.remove(event.seat)
        case events.TeammateLeft():
            play.entrants[event.seat].invitation = event.invitation
        case events.CheckInOpened():
            play.check_in_open = True
        case events.CheckedIn():
            play.entrants[event.seat].checked_in = True
        case events.Reseeded():
            play.by_hand.remove(event.seat)
            play.by_hand.insert(event.seed - 1, event.seat)


def _lay_out(play: Play, event: events.Drawn) -> None:
    play.drawn_at, play.check_in_open = event.at, False
    play.seeds = {seat: seed for seed, seat in enumerate(event.seeds, start=1)}
    for fixture in event.fixtures:
        play.matches[fixture.id] = Match(fixture, Position(sides=[None] * len(fixture.sources)))
        for source in fixture.sources:
            if isinstance(source, Feed):
                play.matches[source.match].followers.append(fixture.id)


def _move(play: Play, match: Match, position: Position) -> None:
    for seat in filter(None, match.position.sides):
        play.entrants[seat].matches.discard(match.id)
    for seat in filter(None, position.sides):
        play.entrants[seat].matches.add(match.id)
    if not position.ruled:
        match.reports = {}
    match.position, match.disputed, match.confirms_at = position, False, None
    play.waiting.pop(match.id, None)
    play.changes.append(match.id)
