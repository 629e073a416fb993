"""A game's events on disk, and the state that replaying them gives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from peewee import chunked

from runtime.accounts.passes import PASS
from runtime.database.statements import ROWS_PER_STATEMENT, insert_rows, marks, run_sql
from runtime.engine import results
from runtime.kind import AnyKind
from scenarios import lifecycle
from scenarios.contract import Audiences, Json
from scenarios.events import EVENT_TYPES, ClockSetBack, Event, Resumed, Seated, StatusChanged, Unseated
from scenarios.state import OVER, Game, Status


class Receipt(NamedTuple):
    seq: int
    outcome: str | None

    def reply(self) -> Json:
        return {"ok": True, "seq": self.seq} | ({"outcome": self.outcome} if self.outcome else {})


class Record(NamedTuple):
    event: Event
    at: int
    actor: int | None = None
    command_id: str | None = None
    outcome: str | None = None


class Replica:
    """This process's copy of one game. It can be dropped at any time and built again from the journal."""

    def __init__(self, game_id: int, kind: AnyKind) -> None:
        self.id = game_id
        self.kind = kind
        self.game: lifecycle.AnyGame = Game(play=kind.scenario.new_play())
        self.seq = 0
        self.last_at = 0
        self.receipts: dict[tuple[int | None, str], Receipt] = {}

    @property
    def due_at(self) -> int | None:
        return lifecycle.next_deadline(self.kind.scenario, self.game)

    def apply(self, record: Record) -> None:
        lifecycle.evolve(self.kind.scenario, self.game, record.event)
        self.seq += 1
        self.last_at = record.at if type(record.event) is ClockSetBack else max(self.last_at, record.at)
        if record.command_id is not None:
            self.receipts[record.actor, record.command_id] = Receipt(self.seq, record.outcome)

    def unseen(self, up_to: int) -> Iterator[Record]:
        """What the journal holds beyond this copy."""
        sql = "SELECT name, version, data, at, actor, command_id, outcome FROM journal_entry"
        rows = run_sql(f"{sql} WHERE game_id = ? AND seq > ? AND seq <= ? ORDER BY seq", self.id, self.seq, up_to)
        for name, version, data, *stamp in rows.fetchall():
            yield Record(EVENT_TYPES[name, version].model_validate_json(data), *stamp)


class Change:
    """The events of one transaction, and whose views they changed."""

    def __init__(self, replica: Replica) -> None:
        self.replica = replica
        self.after_seq = replica.seq
        self.status_before = replica.game.status
        self.records: list[Record] = []
        self.audiences = Audiences()
        self.moved: list[int] = []  # accounts that took a seat or left one

    @property
    def events(self) -> list[Event]:
        return [record.event for record in self.records]

    def add(self, record: Record) -> None:
        replica, event = self.replica, record.event
        if isinstance(event, Seated | Unseated):
            self.moved += event.accounts
            seat_of = replica.game.seating.seat_of  # before the move: those who stay behind see who is with them
            self.audiences.seats.update(seat_of[account] for account in event.accounts if account in seat_of)
        replica.apply(record)
        self.records.append(record)
        self.audiences.include(lifecycle.audiences(replica.kind.scenario, replica.game, event))


def append(game_id: int, after_seq: int, records: Sequence[Record]) -> None:
    entries = [
        (game_id, seq, at, event.event_name, event.event_version, event.model_dump_json(), actor, command, outcome)
        for seq, (event, at, actor, command, outcome) in enumerate(records, start=after_seq + 1)
    ]
    insert_rows("journal_entry (game_id, seq, at, name, version, data, actor, command_id, outcome)", entries)


def store(change: Change) -> None:
    """Writes the events and all that follows from them. The caller holds the transaction."""
    replica, game = change.replica, change.replica.game
    append(replica.id, change.after_seq, change.records)

    columns: Json = {"seq": replica.seq, "due_at": replica.due_at, "paused": game.paused_at is not None}
    for record in change.records:
        if isinstance(event := record.event, StatusChanged):
            columns |= {"status": event.status.value, "finished_at": record.at if event.status in OVER else None}
        elif isinstance(event, Resumed):
            columns["starts_at"] = event.starts_at
    run_sql(f"UPDATE game SET {' = ?, '.join(columns)} = ? WHERE id = ?", *columns.values(), replica.id)
    if change.moved:
        _write_entrants(replica, change.moved)
    events = change.events
    results.store(replica.id, replica.kind.scenario, game, events, was_finished=change.status_before is Status.FINISHED)
    replica.kind.project(replica.id, game, events)


def _write_entrants(replica: Replica, moved: list[int]) -> None:
    seat_of = replica.game.seating.seat_of
    for batch in chunked(moved, ROWS_PER_STATEMENT):
        if seated := [each for each in batch if each in seat_of]:
            real = f"SELECT ?, id FROM account WHERE role != ? AND id IN ({marks(seated)})"
            run_sql(
                f"INSERT INTO entrant (game_id, account_id) {real} ON CONFLICT DO NOTHING", replica.id, PASS, *seated
            )
        if left := [each for each in batch if each not in seat_of]:
            run_sql(f"DELETE FROM entrant WHERE game_id = ? AND account_id IN ({marks(left)})", replica.id, *left)
