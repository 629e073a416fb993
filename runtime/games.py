"""Creating, finding and deleting games, and taking commands from outside."""

from collections.abc import Sequence
from typing import Annotated

from peewee import Expression, ModelSelect, Node
from pydantic import BaseModel, StringConstraints

from models import Account, Entrant, Game, JournalEntry, RefusedCommand, Result, Side
from runtime import zones
from runtime.database.steps import delete_in_steps
from runtime.database.transactions import transaction
from runtime.engine.engine import Engine
from runtime.engine.journal import Receipt
from runtime.kind import WasSilent
from runtime.media import Media
from runtime.new_game_limit import Allowance
from runtime.shifts.finding import current_shift
from runtime.shifts.roster import open_to
from runtime.validation import parse
from scenarios.commands import NO_NUL
from scenarios.refusals import Invalid, Text
from scenarios.state import LIVE, Actor, Role, Status

BEING_DELETED = "being deleted"  # in the column of a suspended game's fault


class Envelope(BaseModel):
    """What every command carries. `id` is unique for its sender and game: a repeat gets the first reply again."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=64, pattern=NO_NUL)]
    type: Annotated[str, StringConstraints(max_length=64)]


def is_solo() -> Expression:
    """Selects the runs in which an author tries a draft alone. No list shows them."""
    return Game.practice & Game.host.is_null(False)


def games_of(account: Account | int) -> "ModelSelect[Game]":
    """The announced games that someone plays in or hosts."""
    playing = Entrant.select(Entrant.game).where(Entrant.account == account)
    return Game.select().where(Game.id.in_(playing) | (Game.host == account), Game.status != Status.DEVELOP, ~is_solo())


def visible_to(actor: Actor | None) -> "ModelSelect[Game]":
    if actor and actor.role is Role.ORGANISER:
        return Game.select().where(~is_solo())
    own = games_of(actor.account).select(Game.id) if actor else []
    return Game.select().where(Game.listed | Game.id.in_(own), Game.status != Status.DEVELOP, open_to(actor))


def listed_for(actor: Actor | None) -> "ModelSelect[Game]":
    """The games for the players' lists."""
    return Game.select().where(Game.listed, Game.status != Status.DEVELOP, open_to(actor))


def by_staff() -> Node:
    """Selects the games that no player hosts."""
    return Game.host.is_null() | Game.host.in_(Account.select(Account.id).where(Account.role != Role.PLAYER))


def live_first(games: "ModelSelect[Game]") -> "ModelSelect[Game]":
    """Only the announced and running ones: running first, then the soonest.

    A game with a clock comes before one without, such as a cup that lasts all week.
    """
    no_clock = Game.due_at.is_null() & ~Game.paused
    order = (Game.status != Status.ACTIVE, no_clock, Game.starts_at.is_null(), Game.starts_at, Game.id.desc())
    return games.where(Game.status.in_(LIVE)).order_by(*order)


class Games:
    def __init__(self, engine: Engine, media: Media, default_zone: str) -> None:
        self._engine = engine
        self._media = media
        self._default_zone = default_zone
        self._allowance = Allowance()

    def create(self, data: object, author: Actor, statuses: Sequence[Status] | None = None, **columns: object) -> int:
        """Creates a game from a game file. By default an organiser's is a draft, and a player's is announced."""
        kinds = {name: kind for name, kind in self._engine.kinds.items() if kind.file}
        name = data.get("kind") if isinstance(data, dict) else None
        if not isinstance(name, str) or (kind := kinds.get(name)) is None or kind.file is None:
            raise Invalid("unknown_kind", Text("“kind” must be one of: %(kinds)s.", kinds=", ".join(kinds)))
        kind.check_author(author)
        file = parse(kind.file, data)
        zone = file.timezone or self._default_zone
        zones.parse(zone)
        if author.role is not Role.ORGANISER:
            self._allowance.spend(author.account)
        if not columns.keys() & {"shift", "shift_id", "is_demo"}:
            columns["shift"] = current_shift(self._engine.clock())

        def insert() -> Game:
            row = Game.create(
                kind=kind.name,
                title=file.title,
                starts_at=file.starts_at and zones.to_instant(file.starts_at, zone),
                timezone=zone,
                auto_start=file.settings.auto_start,
                host=(author.account or None) if kind.hosted_by_players else None,
                created_at=self._engine.clock(),
                **columns,
            )
            kind.store(row, file, author)
            return row

        if statuses is None:
            statuses = () if author.role is Role.ORGANISER else (Status.WAITING_ACTIVE,)
        return self._engine.create(insert, statuses)

    def practise(self, kind: str, title: str, account: int, statuses: Sequence[Status], **columns: object) -> int:
        """A game against bots. An account has one of each kind at a time, and gets that one back if it asks again."""
        if unfinished := live_first(games_of(account)).where(Game.kind == kind, Game.practice).first():
            return int(unfinished.id)
        self._allowance.spend(account)
        return self._engine.create(lambda: self.unlisted_row(kind, title, practice=True, **columns), statuses)

    def unlisted_row(self, kind: str, title: str, **columns: object) -> Game:
        """The row of a game that the server sets up itself."""
        created_at = self._engine.clock()
        return Game.create(
            kind=kind, title=title, timezone=self._default_zone, listed=False, created_at=created_at, **columns
        )

    def submit(self, game_id: int, actor: Actor, data: object, was_silent: WasSilent | None = None) -> Receipt:
        """Carries out a command as a client sent it."""
        envelope = parse(Envelope, data)
        kind = self._engine.kind_of(game_id)
        commands = kind.commands
        if envelope.type not in commands:
            raise Invalid("unknown_command", Text("“type” must be one of: %(types)s.", types=", ".join(commands)))
        body = parse(commands[envelope.type], data)
        if body.needs_draft and actor.role is not Role.ORGANISER:
            self._allowance.spend(actor.account)  # announcing again copies the whole game again
        if was_silent:
            body = kind.vouch(body, was_silent)
        return self._engine.execute(game_id, actor, body, envelope.id)

    def delete(self, game_id: int) -> None:
        """One commit suspends it and takes it off the lists and standings. Its many rows then go in steps."""
        leaving = {"suspended_at": self._engine.clock(), "fault": BEING_DELETED, "due_at": None}
        with transaction():
            Game.update(**leaving, listed=False, counted=False).where(Game.id == game_id).execute()
        for table in (Result, Side, Entrant, RefusedCommand, JournalEntry):
            delete_in_steps(table, table.game == game_id)
        self._engine.delete(game_id)
        self._media.remove_all(game_id)

    def finish_deleting(self) -> None:
        """Those whose deletion was cut short."""
        for game_id in list(Game.select(Game.id).where(Game.fault == BEING_DELETED).scalars()):
            self.delete(game_id)
