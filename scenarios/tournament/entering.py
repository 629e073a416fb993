"""Entrants whom staff enter: names, the shift's teams and roster players, none of whom needs a phone."""

from collections.abc import Collection, Mapping, Sequence

from scenarios.contract import Decision, Logins
from scenarios.events import Event, Seated, Unseated
from scenarios.lifecycle import game_over
from scenarios.notices import tell
from scenarios.refusals import Conflict, Invalid, Text
from scenarios.state import Game, Status
from scenarios.tournament import latecomers, told
from scenarios.tournament.entry_commands import Enter, RenameEntrant
from scenarios.tournament.entry_events import EnteredByStaff, LetBack, Renamed
from scenarios.tournament.events import CheckedIn, Withdrew
from scenarios.tournament.listed import Listed, spelling
from scenarios.tournament.play import Play
from scenarios.tournament.setup import MOST_ENTRANTS


def listed(game: Game[Play]) -> dict[int, Listed]:
    """By seat, in the order of entering."""
    at = game.seating.accounts_at
    return {
        seat: Listed(name=each.team, accounts=list(at.get(seat, ())), team=each.shift_team)
        for seat, each in game.play.entrants.items()
        if each.by_staff
    }


def name_taken(name: str) -> Conflict:
    return Conflict("name_taken", Text("There is already an entrant called “%(name)s”.", name=name))


class Entering:
    """Gathers the events of several entrants, each checked against those who came before."""

    def __init__(self, game: Game[Play], login: Logins) -> None:
        self._game, self._login = game, login
        self._names = {seat: spelling(game.play.name(seat, login)) for seat in game.play.entrants}
        self._seat_of = dict(game.seating.seat_of)
        self._last_named_seat = game.play.last_named_seat
        self._events: list[Event] = []
        self.seats: list[int] = []

    @property
    def count(self) -> int:
        """Without those on the waiting list."""
        return len(self._names) - len(self._game.play.queue)

    def follow(self, wanted: Sequence[Listed]) -> "Entering":
        """Brings the list into line with a draft's. From the first difference on it is redone, to keep its order."""
        present = listed(self._game)
        pairs = enumerate(zip(present.values(), wanted, strict=False))
        kept = next((at for at, (old, new) in pairs if _differ(old, new)), min(len(present), len(wanted)))
        for seat in list(present)[kept:]:
            self._remove(seat, present[seat].accounts or [])
        for entrant in wanted[kept:]:
            if entrant.name or not self.has(entrant):  # a player may have joined meanwhile
                self.add(entrant)
        return self

    def has(self, entrant: Listed) -> bool:
        is_seated = entrant.name is None and any(account in self._seat_of for account in entrant.accounts or ())
        return is_seated or spelling(self._name(entrant)) in self._names.values()

    def add(self, entrant: Listed) -> None:
        name, accounts = self._name(entrant), entrant.accounts or []
        if spelling(name) in self._names.values():
            raise name_taken(name)
        free = [account for account in accounts if account not in self._seat_of]
        if free != accounts and entrant.team is None:  # a shift's team plays without whoever is busy
            text = Text("“%(name)s” cannot be entered: a player cannot play for two entrants.", name=name)
            raise Conflict("already_joined", text)
        if entrant.name:
            self._last_named_seat -= 1
        seat = self._last_named_seat if entrant.name else free[0]
        self._names[seat] = spelling(name)
        self._seat_of |= dict.fromkeys(free, seat)
        self.seats.append(seat)
        self._events.append(EnteredByStaff(seat=seat, name=entrant.name, team=entrant.team))
        if free:
            self._events.append(Seated(seat=seat, accounts=free))

    def require_room(self, capacity: int) -> None:
        if self.count > capacity:
            text = Text("That makes %(count)s entrants, and the limit is %(limit)s.", count=self.count, limit=capacity)
            raise Conflict("game_full", text)

    def events(self) -> list[Event]:
        before, now = self._game.seating.seat_of.keys(), self._seat_of.keys()
        events = list(self._events)
        if come := sorted(now - before):
            events.append(tell(told.ENTERED(), accounts=come))
        if gone := sorted(before - now):
            events.append(tell(told.TAKEN_OFF(), accounts=gone))
        if forgiven := [account for account in come if account in self._game.play.kept_out]:
            events.append(LetBack(accounts=forgiven))
        return events

    def _name(self, entrant: Listed) -> str:
        return entrant.name or self._login((entrant.accounts or [])[0])

    def _remove(self, seat: int, accounts: Collection[int]) -> None:
        del self._names[seat]
        for account in accounts:
            del self._seat_of[account]
        self._events += [Unseated(accounts=list(accounts)), Withdrew(seat=seat)]


def _differ(old: Listed, new: Listed) -> bool:
    return (old.name, old.team, old.accounts) != (new.name, new.team, new.accounts or [])


def enter(game: Game[Play], command: Enter, login: Logins) -> Decision:
    play, entering = game.play, Entering(game, login)
    if game.status is Status.DEVELOP:
        entering.follow(command.drafted)
    elif game.status is Status.ACTIVE and command.skips_repeats:
        raise Conflict("already_started", Text("It has started. Add latecomers one at a time."))
    elif game.status not in (Status.WAITING_ACTIVE, Status.ACTIVE):
        raise game_over()
    if not command.entrants:
        raise Invalid("no_names", Text("There is nobody to add. Type at least one name."))
    outcome = "added"
    for entrant in command.entrants:
        if command.skips_repeats and entering.has(entrant):
            outcome = "repeats"
        else:
            entering.add(entrant)
    # A draft's own limit is held to when it is announced.
    entering.require_room(MOST_ENTRANTS if game.status is Status.DEVELOP else play.setup.capacity)
    events = entering.events()
    if game.status is Status.ACTIVE:
        events += latecomers.let_in(game, entering.seats[0])
    elif play.check_in_open:
        events += [CheckedIn(seat=seat) for seat in entering.seats]
    return Decision(events, outcome)


def seat_team_cards(game: Game[Play], cards: Mapping[int, int]) -> list[Event]:
    """`cards` are accounts, by the shift's team."""
    owners = ((seat, cards.get(each.shift_team or 0)) for seat, each in game.play.entrants.items())
    return [Seated(seat=seat, accounts=[card]) for seat, card in owners if card and card not in game.seating.seat_of]


def rename(game: Game[Play], command: RenameEntrant, login: Logins) -> list[Event]:
    play = game.play
    seat = play.seat_named(command.entrant, login)
    if play.entrants[seat].team is None:
        raise Conflict("is_login", Text("“%(name)s” is a login, and cannot be changed here.", name=command.entrant))
    if any(spelling(play.name(other, login)) == spelling(command.name) for other in play.entrants if other != seat):
        raise name_taken(command.name)
    renamed = Renamed(seat=seat, name=command.name)
    return [renamed, tell(told.RENAMED(), seats=[seat])] if seat in game.seating.accounts_at else [renamed]
