"""Matchmaking.

A pairing takes its two tickets in the transaction that creates the duel, so a cancel that races it has one outcome.
A search from the page is paired only while the page keeps holding it. Any sign of life holds an API client's.
"""

from contextlib import suppress
from typing import Literal

from peewee import ModelSelect
from pydantic import BaseModel

from models import DuelTicket, Entrant, Game
from runtime.database.options import get_option, set_option
from runtime.database.transactions import transaction
from runtime.engine.journal import Change
from runtime.i18n import translate
from runtime.kinds.server_parts import ServerParts
from runtime.sockets.clients import account_room
from scenarios.duel.events import Pairing
from scenarios.events import StatusChanged
from scenarios.refusals import Conflict, Text
from scenarios.state import Status

TICKET_LIFE_MS = 30_000
HOLD_MS = 8_000  # the page renews it every 2 s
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
    """Practice does not count: it keeps nobody else waiting."""
    duels = Game.select(Game.id).join(Entrant).where(Game.kind == "duel", Game.status == Status.ACTIVE, ~Game.practice)
    found: int | None = duels.where(Entrant.account == account).scalar()
    return found


def _hold_until(account: int, instant: int | None) -> None:
    DuelTicket.update(held_until=instant).where(DuelTicket.account == account).execute()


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
                DuelTicket.insert(account=account, created_at=self._smena.clock()).on_conflict_ignore().execute()
                _hold_until(account, self._smena.clock() + HOLD_MS if from_page else None)
        self._pair_up()
        return self._tell(account, self.look(account))

    def look(self, account: int) -> QueueState:
        searching = waiting(self._smena.clock()).where(DuelTicket.account == account).exists()
        return QueueState(searching=searching, game=live_duel(account))

    def hold(self, account: int) -> QueueState:
        """The page is still open. This starts no search."""
        with transaction():
            _hold_until(account, self._smena.clock() + HOLD_MS)
        self._pair_up()
        return self.look(account)

    def let_go(self, account: int) -> QueueState:
        """A page has gone. Other tabs are not told, so that one of them may hold the search again."""
        with transaction():
            _hold_until(account, self._smena.clock())
        return self.look(account)

    def cancel(self, account: int, reason: StopReason | None = None) -> QueueState:
        with transaction():
            DuelTicket.delete().where(DuelTicket.account == account).execute()
        return self._tell(account, self.look(account), reason)

    def configure(self, *, queue_open: bool, turn_seconds: int) -> None:
        set_option("duel_queue_open", queue_open)
        set_option("duel_turn_s", turn_seconds)
        if not queue_open:
            for ticket in list(DuelTicket.select()):
                self.cancel(ticket.account_id, "queue_closed")

    def _require_free(self, account: int) -> None:
        """A duel that is already under way is still given back."""
        if live_duel(account) is not None:
            return
        running = Game.select(Game.id).join(Entrant).where(Game.status == Status.ACTIVE, ~Game.practice)
        for row in list(running.where(Entrant.account == account, Game.suspended_at.is_null())):
            with self._smena.engine.reading(row.id) as replica:
                game = replica.game
                seat = game.seating.seat_of.get(account)
                held = game.status is Status.ACTIVE and seat is not None and replica.kind.scenario.holds(game, seat)
            if held:
                text = Text("You are still playing in “%(title)s”. Search for a duel after it.", title=game.title)
                raise Conflict("in_another_game", text, game=row.id)

    def _pair_up(self) -> None:
        with suppress(_NoPair):
            while waiting(self._smena.clock()).count() >= 2:
                game_id = self._smena.engine.create(self._take_two_tickets, STARTED)
                rooms = [
                    account_room(entrant.account_id) for entrant in Entrant.select().where(Entrant.game == game_id)
                ]
                self._smena.emit("matched", {"game": game_id}, rooms)

    def _take_two_tickets(self) -> Game:
        tickets = list(waiting(self._smena.clock()).order_by(DuelTicket.id).limit(2))
        if len(tickets) < 2:
            raise _NoPair
        DuelTicket.delete().where(DuelTicket.id.in_([ticket.id for ticket in tickets])).execute()
        first, second = (ticket.account_id for ticket in tickets)
        pairing = Pairing(players=(first, second), turn_s=turn_s())
        # The title stays in the journal, so it names nobody; pages show the players from the view.
        title = translate(Text("Duel"), self._smena.settings.language)
        return self._smena.games.unlisted_row("duel", title, settings=pairing.model_dump())

    def _sweep(self) -> None:
        now = self._smena.clock()
        old = list(DuelTicket.select().where(DuelTicket.created_at < now - TICKET_LIFE_MS))
        heard = self._smena.presence.last_contacts([ticket.account_id for ticket in old])
        for ticket in old:
            seen_at = heard.get(ticket.account_id) if ticket.held_until is None else ticket.held_until - HOLD_MS
            if now - (seen_at or 0) > TICKET_LIFE_MS:
                self.cancel(ticket.account_id, "lapsed")

    def _withdraw_starters(self, change: Change) -> None:
        """Whoever's scheduled game has just begun must not be pulled into a duel."""
        if any(isinstance(event, StatusChanged) and event.status is Status.ACTIVE for event in change.events):
            game, scenario = change.replica.game, change.replica.kind.scenario
            for ticket in list(DuelTicket.select()):
                seat = game.seating.seat_of.get(ticket.account_id)
                if seat is not None and not game.practice and not scenario.only_watches(game, seat):
                    self.cancel(ticket.account_id, "in_another_game")

    def _tell(self, account: int, state: QueueState, reason: StopReason | None = None) -> QueueState:
        """The account's other tabs follow."""
        self._smena.emit(
            "duel_queue", state.model_dump() | ({"reason": reason} if reason else {}), account_room(account)
        )
        return state
