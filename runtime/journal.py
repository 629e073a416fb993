"""A game's events on disk, and the state that replaying them gives."""

from dataclasses import dataclass, field

from peewee import chunked

import models
from runtime.kind import AnyKind
from scenarios import lifecycle
from scenarios.contract import Audiences, Json
from scenarios.events import EVENT_TYPES, Event, Resumed, Seated, StatusChanged, Unseated
from scenarios.state import OVER, Game, Status

ROWS_PER_STATEMENT = 100


@dataclass(frozen=True, slots=True)
class Receipt:
    seq: int
    outcome: str | None

    def reply(self) -> Json:
        return {"ok": True, "seq": self.seq} | ({"outcome": self.outcome} if self.outcome else {})


@dataclass(frozen=True, slots=True)
class Record:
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
        self.last_at = max(self.last_at, record.at)
        if record.command_id is not None:
            self.receipts[record.actor, record.command_id] = Receipt(self.seq, record.outcome)

    def catch_up(self) -> None:
        entry = models.JournalEntry
        unseen = entry.select().where(entry.game == self.id, entry.seq > self.seq).order_by(entry.seq)
        for row in list(unseen.namedtuples()):
            event = EVENT_TYPES[row.name, row.version].model_validate_json(row.data)
            self.apply(Record(event, row.at, row.actor, row.command_id, row.outcome))


@dataclass(slots=True)
class Change:
    """The events of one transaction, and whose views they changed."""

    replica: Replica
    records: list[Record] = field(default_factory=list)
    audiences: Audiences = field(default_factory=Audiences)

    @property
    def events(self) -> list[Event]:
        return [record.event for record in self.records]

    def add(self, record: Record) -> None:
        replica = self.replica
        replica.apply(record)
        self.records.append(record)
        self.audiences.include(lifecycle.audiences(replica.kind.scenario, replica.game, record.event))


def store(change: Change) -> None:
    """Writes the events and all that follows from them. The caller holds the transaction."""
    replica, game = change.replica, change.replica.game
    entries = (
        {
            "game": replica.id,
            "seq": seq,
            "at": record.at,
            "name": record.event.event_name,
            "version": record.event.event_version,
            "data": record.event.model_dump_json(),
            "actor": record.actor,
            "command_id": record.command_id,
            "outcome": record.outcome,
        }
        for seq, record in enumerate(change.records, start=replica.seq - len(change.records) + 1)
    )
    _insert(models.JournalEntry, list(entries))

    columns: Json = {"seq": replica.seq, "due_at": replica.due_at, "paused": game.paused_at is not None}
    for record in change.records:
        match event := record.event:
            case StatusChanged():
                columns |= {"status": event.status.value, "finished_at": record.at if event.status in OVER else None}
            case Resumed():
                columns["starts_at"] = event.starts_at
            case Seated():
                _add_entrants(replica.id, event.accounts)
            case Unseated():
                entrant = models.Entrant
                for batch in chunked(event.accounts, ROWS_PER_STATEMENT):
                    entrant.delete().where(entrant.game == replica.id, entrant.account.in_(batch)).execute()
    models.Game.update(columns).where(models.Game.id == replica.id).execute()
    if "status" in columns or game.status is Status.FINISHED:
        _write_results(replica)
    replica.kind.project(replica.id, game, change.events)


def _insert(table: type[models.Table], rows: list[Json]) -> None:
    for batch in chunked(rows, ROWS_PER_STATEMENT):
        table.insert_many(batch).execute()


def _add_entrants(game_id: int, accounts: list[int]) -> None:
    account, entrant = models.Account, models.Entrant
    real = account.select(game_id, account.id).where(account.id.in_(accounts))
    entrant.insert_from(real, [entrant.game, entrant.account]).on_conflict_ignore().execute()


def _write_results(replica: Replica) -> None:
    models.Result.delete().where(models.Result.game == replica.id).execute()
    game = replica.game
    if game.status is not Status.FINISHED or game.practice:
        return
    real = {entrant.account_id for entrant in models.Entrant.select().where(models.Entrant.game == replica.id)}
    rows = [
        {"game": replica.id, "account": account, "team": placing.team, "place": placing.place, "score": placing.score}
        for placing in replica.kind.scenario.results(game)
        for account in game.seating.accounts_at.get(placing.seat, ())
        if account in real
    ]
    _insert(models.Result, rows)
