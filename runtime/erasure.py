"""Erases who a finished shift's players were. Their accounts stay, nameless, so every result keeps its place.

What goes from a game is said by the marks on its commands and events: see scenarios/personal.py.
"""

import json
import logging
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Protocol

from peewee import ModelSelect, Node, OperationalError, SqliteDatabase, Value
from pydantic import BaseModel

from models import (
    Account,
    AuditEntry,
    Entrant,
    Game,
    JournalEntry,
    Payout,
    RefusedCommand,
    Result,
    RosterEntry,
    Shift,
    Side,
    Token,
    db,
)
from runtime import audit
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passwords import NO_PASSWORD
from runtime.database.sqlite import Sqlite
from runtime.database.transactions import transaction
from runtime.engine.engine import Engine
from runtime.games import by_staff
from runtime.kind import AnyKind
from runtime.kinds import registry  # noqa: F401 (it loads every game's events, for BLANKS)
from runtime.media import Media
from runtime.shifts.finding import has_ended
from runtime.zones import Clock
from scenarios.contract import Json
from scenarios.erasing import Eraser, blanks_of, concerns_erasure, name_fields_of
from scenarios.events import EVENT_TYPES
from scenarios.personal import GONE as GONE
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, Role

log = logging.getLogger(__name__)

# What replaces the fields that a player filled in, by event: a summary of the marks.
BLANKS: Mapping[str, Json] = {name: blanks for (name, _), event in EVENT_TYPES.items() if (blanks := blanks_of(event))}


class ErasureParts(Protocol):
    clock: Clock
    engine: Engine
    media: Media

    def accounts_changed(self) -> None: ...


def erasable(shift: Shift) -> "ModelSelect[Account]":
    """The roster's players, and those who were taken off it after they had played with a card."""
    rosters = RosterEntry.select(RosterEntry.account)
    played = Entrant.select(Entrant.account).join(Game).where(Game.shift == shift)
    on_roster = Account.id.in_(rosters.where(RosterEntry.shift == shift))
    return Account.select(Account.id, Account.login).where(
        on_roster | (Account.id.in_(played) & (Account.password_hash == NO_PASSWORD)),
        Account.id.not_in(rosters.join(Shift).where(Shift.id != shift.id, Shift.erased_at.is_null())),
        Account.role == Role.PLAYER,
        ~Account.login.startswith(ERASED_MARK),
    )


def require_no_live_game(shift: Shift) -> None:
    if game := Game.select().where(Game.shift == shift, Game.status.in_(LIVE), by_staff(), ~Game.practice).first():
        raise Conflict("game_is_live", Text("“%(title)s” is not over. Finish or cancel it first.", title=game.title))


def check_erasable(shift: Shift, now: int) -> None:
    if shift.erased_at is not None:
        raise Conflict("already_erased", Text("This shift’s personal data is erased."))
    if not has_ended(shift, now):
        raise Conflict("shift_not_over", Text("Only a finished shift can be erased. End it first."))
    require_no_live_game(shift)


def warnings_before(smena: ErasureParts, shift: Shift) -> list[Text]:
    """What the organiser should know first."""
    people = erasable(shift).select(Account.id)
    warnings = [text for kind in smena.engine.kinds.values() for text in kind.erasure_warnings(people)]
    for path in db.obj.copies_before_upgrades() if isinstance(db.obj, Sqlite) else ():
        text = Text(
            "An upgrade left a copy of the database, which is not erased. Delete it yourself: %(path)s", path=path
        )
        warnings.append(text)
    return warnings


def erase(smena: ErasureParts, shift: Shift) -> int:
    """Returns how many people were erased."""
    with transaction():
        check_erasable(Shift.get_by_id(shift.id), smena.clock())
        people = erasable(shift).select(Account.id)
        logins = {account.id: account.login for account in erasable(shift)}
        new_names = {game.id: _erase_in_game(smena, game, logins.keys()) for game in _games_touched_by(people)}
        _erase_in_audit_log(smena.engine.kinds.values(), logins, new_names)
        for kind in smena.engine.kinds.values():
            kind.erase(people)
        for table in (Token, Payout, RefusedCommand):
            table.delete().where(table.account.in_(people)).execute()
        Token.delete().where(
            Token.card.in_(RosterEntry.select(RosterEntry.id).where(RosterEntry.shift == shift))
        ).execute()
        RosterEntry.update(card_digest=None, card_sealed=None).where(RosterEntry.shift == shift).execute()
        number = Account.id.cast("text")
        nameless = {"name": "", "phone": None, "password_hash": NO_PASSWORD, "seen_at": None, "blocked": True}
        login = Value(ERASED_MARK).concat(number)
        Account.update(login=login, login_key=login, **nameless).where(Account.id.in_(people)).execute()
        Shift.update(erased_at=smena.clock()).where(Shift.id == shift.id).execute()
    smena.accounts_changed()  # also makes every worker read its games again
    _compact()
    return len(logins)


def _nameless(account: int) -> str:
    return f"{ERASED_MARK}{account}"


def _may_be_personal() -> Node:
    return JournalEntry.name.in_([name for (name, _), event in EVENT_TYPES.items() if concerns_erasure(event)])


def _games_touched_by(people: "ModelSelect[Account]") -> list[Game]:
    """Those that they wrote in, hosted, or were named in."""
    wrote = JournalEntry.select(JournalEntry.game).where(JournalEntry.actor.in_(people), _may_be_personal())
    named = Side.select(Side.game).where(Side.player.in_(people))
    return list(Game.select().where(Game.id.in_(wrote) | Game.host.in_(people) | Game.id.in_(named)))


def _erase_in_game(smena: ErasureParts, game: Game, people: Collection[int]) -> Mapping[str, str]:
    """Returns the sides' new names, by their old ones."""
    sides = list(Side.select().where(Side.game == game, Side.name.is_null(False)))
    meant = {side.name: side.player_id for side in sides if side.name and side.player_id}
    eraser = Eraser(people, _nameless, meant)
    _erase_in_journal(game, eraser)
    if game.host_id in people or meant:
        _erase_in_settings(game, smena.engine.kinds[game.kind], eraser)
    for side in sides:
        if side.name in eraser.new_names:
            _rename(side, eraser.new_names[side.name])
    # Before the commit: after a crash, erasing again must still know the files' names.
    for name in eraser.files:
        if path := smena.media.find(game.id, name):
            path.unlink()
    return eraser.new_names


def _erase_in_journal(game: Game, eraser: Eraser) -> None:
    entries = JournalEntry.select().where(JournalEntry.game == game, _may_be_personal())
    for entry in list(entries.order_by(JournalEntry.seq)):
        data = json.loads(entry.data)
        if (erased := eraser.event(EVENT_TYPES[entry.name, entry.version], data, entry.actor)) != data:
            stored = json.dumps(erased, ensure_ascii=False)
            JournalEntry.update(data=stored).where(JournalEntry.id == entry.id).execute()


def _erase_in_settings(game: Game, kind: AnyKind, eraser: Eraser) -> None:
    """A setting follows the mark of the field that has its name in the game's content."""
    if isinstance(content := kind.content(game), BaseModel):
        settings = eraser.written_by(game.host_id, type(content), game.settings)
        Game.update(settings=settings).where(Game.id == game.id).execute()


def _rename(side: Side, name: str) -> None:
    Side.update(name=name).where(Side.id == side.id).execute()
    Result.update(team=name).where(Result.game == side.game_id, Result.team == side.name).execute()
    if side.team_id is None and side.team_name:
        # Guests stand under their own name. Their line in the shift's table must neither split nor merge with another.
        same_guests = (Side.shift == side.shift_id) & Side.team_id.is_null() & (Side.team_name == side.team_name)
        Side.update(team_name=f"{GONE}{side.id}").where(same_guests).execute()


def _erase_in_audit_log(
    kinds: Iterable[AnyKind], logins: Mapping[int, str], new_names: Mapping[int, Mapping[str, str]]
) -> None:
    """A value follows the mark of the commands' fields that have its name, in any game: an entry outlives its own."""
    commands = [command for kind in kinds for command in kind.commands.values()]
    typed = {field for command in commands for field in blanks_of(command)}
    naming = {audit.PERSON, *(field for command in commands for field in name_fields_of(command))}
    new_logins = {login: _nameless(account) for account, login in logins.items()}

    def erased(entry: AuditEntry, field: str, value: str) -> str:
        if field in typed and entry.actor_id in logins:
            return GONE
        sides = new_names.get(entry.game_id, {}) if entry.game_id and field in naming else {}
        return sides.get(value) or new_logins.get(value, value)

    for entry in list(AuditEntry.select(AuditEntry.id, AuditEntry.actor, AuditEntry.game, AuditEntry.details)):
        if (details := audit.with_values_changed(entry.details, partial(erased, entry))) != entry.details:
            AuditEntry.update(details=details).where(AuditEntry.id == entry.id).execute()


def _compact() -> None:
    """SQLite would keep the old text in its free pages and its log."""
    if isinstance(db.obj, SqliteDatabase):
        try:
            db.execute_sql("VACUUM")
            db.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        except OperationalError:
            log.exception("The database was not compacted after an erasure")
