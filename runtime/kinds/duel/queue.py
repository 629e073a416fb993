"""Matchmaking.

A pairing takes its two tickets in the transaction that creates the duel, so a cancel that races it has one outcome.
A search from the page is paired only while the page keeps holding it. Any sign of life holds an API client's.
"""

from contextlib import suppress
from functools import partial
from typing import Literal

from peewee import ModelSelect
from pydantic import BaseModel

from models import DuelTicket, Game
from runtime.database.options import get_option, set_option
from runtime.database.transactions import transaction
from runtime.engine.journal import Change
from runtime.i18n import translate
from runtime.kinds.duel import tickets
from runtime.kinds.duel.tickets import HOLD_MS
from runtime.kinds.server_parts import ServerParts
from runtime.sockets.clients import account_room
from scenarios.duel.events import Pairing
from scenarios.events import StatusChanged
from scenarios.refusals import Conflict, Text
from scenarios.state import Status

TICKET_LIFE_MS = 30_000
SWEEP_EVERY_MS = 1_000
USUAL_TURN_S = 20
STARTED = (Status.WAITING_ACTIVE, Status.ACTIVE)

StopReason = Literal["queue_closed", "in_another_game", "lapsed"]


class QueueState(BaseModel):
    searching: bool
    game: int | None


class _NoPair(Exception):
    pass


def is_open() -> bool:
    return bool(get_option("duel_queue_open", True))


def turn_s() -> int:
    return int(get_option("duel_turn_s", USUAL_TURN_S))


def live_duel(account: int) -> int | None:
    return next((game.id for game in tickets.running_games(account) if game.kind == "duel"), None)


def waiting(now: int) -> "ModelSelect[DuelTicket]":
    """The tickets that may be paired. One that is not held keeps its turn for a while, for a reload or a gap."""
    held = DuelTicket.held_until.between(now + 1, now + HOLD_MS)
    return DuelTicket.select().where(DuelTicket.held_until.is_null() | held)


class DuelQueue:
    def __init__(self, smena: ServerParts) -> None:
        self._smena = smena

    def attach(self) -> None:
        self._smena.scheduler.every(SWEEP_EVERY_MS, self._sweep)
        self._smena.engine.listeners.append(self._withdraw_starters)

    def search(self, account: int, *, from_page: bool = False) -> QueueState:
        self._require_free(account)
        self._sweep()
        with transaction():
            if live_duel(account) is None:
                if not is_open():
                    raise Conflict("queue_closed", Text("Duels are closed for now."))
                now = self._smena.clock()
                tickets.take(account, now, held_until=now + HOLD_MS if from_page else None)
        self._pair_up()
        return self._tell(account, self.look(account))

    def look(self, account: int) -> QueueState:
        return QueueState(searching=tickets.is_waiting(account, self._smena.clock()), game=live_duel(account))

    def hold(self, account: int) -> QueueState:
        """The page is still open. This starts no search."""
        with transaction():
            tickets.hold(account, self._smena.clock() + HOLD_MS)
        self._pair_up()
        return self.look(account)

    def let_go(self, account: int) -> QueueState:
        """A page has gone. Other tabs are not told, so that one of them may hold the search again."""
        with transaction():
            tickets.hold(account, self._smena.clock())
        return self.look(account)

    def cancel(self, account: int, reason: StopReason | None = None) -> QueueState:
        with transaction():
            tickets.withdraw(account)
        return self._tell(account, self.look(account), reason)

    def configure(self, *, queue_open: bool, turn_seconds: int) -> None:
        set_option("duel_queue_open", queue_open)
        set_option("duel_turn_s", turn_seconds)
        if not queue_open:
            for account in tickets.holders():
                self.cancel(account, "queue_closed")

    def _require_free(self, account: int) -> None:
        """A duel that is already under way is still given back."""
        running = tickets.running_games(account)
        if any(row.kind == "duel" for row in running):
            return
        for row in (row for row in running if row.suspended_at is None):
            with self._smena.engine.reading(row.id) as replica:
                game = replica.game
                seat = game.seating.seat_of.get(account)
                held = game.status is Status.ACTIVE and seat is not None and replica.kind.scenario.holds(game, seat)
            if held:
                text = Text("You are still playing in “%(title)s”. Search for a duel after it.", title=game.title)
                raise Conflict("in_another_game", text, game=row.id)

    def _pair_up(self) -> None:
        with suppress(_NoPair):
            while len(tickets.first_two(self._smena.clock())) == 2:
                pair: list[int] = []
                game_id = self._smena.engine.create(partial(self._take_two_tickets, pair), STARTED)
                self._smena.emit("matched", {"game": game_id}, [*map(account_room, pair)])

    def _take_two_tickets(self, pair: list[int]) -> Game:
        """Notes their accounts in `pair`."""
        pair += tickets.first_two(self._smena.clock())
        if len(pair) < 2:
            raise _NoPair
        for account in pair:
            tickets.withdraw(account)
        pairing = Pairing(players=(pair[0], pair[1]), turn_s=turn_s())
        # The title stays in the journal, so it names nobody; pages show the players from the view.
        title = translate(Text("Duel"), self._smena.settings.language)
        return self._smena.games.unlisted_row("duel", title, settings=pairing.model_dump())

    def _sweep(self) -> None:
        now = self._smena.clock()
        if not (old := tickets.taken_before(now - TICKET_LIFE_MS)):
            return
        heard = self._smena.presence.last_contacts(old)
        for account, held_until in old.items():
            seen_at = heard.get(account) if held_until is None else held_until - HOLD_MS
            if now - (seen_at or 0) > TICKET_LIFE_MS:
                self.cancel(account, "lapsed")

    def _withdraw_starters(self, change: Change) -> None:
        """Whoever's scheduled game has just begun must not be pulled into a duel."""
        game, scenario = change.replica.game, change.replica.kind.scenario
        if any(isinstance(event, StatusChanged) and event.status is Status.ACTIVE for event in change.events):
            for account in tickets.holders():
                seat = game.seating.seat_of.get(account)
                if seat is not None and not game.practice and not scenario.only_watches(game, seat):
                    self.cancel(account, "in_another_game")

    def _tell(self, account: int, state: QueueState, reason: StopReason | None = None) -> QueueState:
        """The account's other tabs follow."""
        self._smena.emit(
            "duel_queue", state.model_dump() | ({"reason": reason} if reason else {}), account_room(account)
        )
        return state
