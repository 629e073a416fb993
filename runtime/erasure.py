"""Erases who a finished shift's players were. Their accounts stay, nameless, so every result keeps its place."""

import json
import logging
from collections.abc import Mapping
from typing import Protocol

from peewee import ModelSelect, OperationalError, SqliteDatabase, Value

from models import (
    Account,
    AuditEntry,
    DuelTicket,
    Entrant,
    Game,
    JournalEntry,
    Payout,
    RefusedCommand,
    RosterEntry,
    Shift,
    Token,
    db,
)
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passwords import NO_PASSWORD
from runtime.database.transactions import transaction
from runtime.games import by_staff
from runtime.media import Media
from runtime.shifts.finding import has_ended
from runtime.zones import Clock
from scenarios.contract import Json
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, Role

log = logging.getLogger(__name__)

GONE = "…"
# What replaces the fields that a player filled in, by event. No score follows from any of them.
BLANKS: Mapping[str, Json] = {
    "message_sent": {"text": GONE},
    "dozor.code_judged": {"typed": GONE, "folded": GONE},
    "dozor.help_called": {"text": GONE},
    "tournament.reported": {"screenshot": None},
    "tournament.room_set": {"room": {}},
    "tournament.ruled": {"reason": ""},
}


class ErasureParts(Protocol):
    clock: Clock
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


def erase(smena: ErasureParts, shift: Shift) -> int:
    """Returns how many people were erased."""
    with transaction():
        check_erasable(Shift.get_by_id(shift.id), smena.clock())
        people = erasable(shift).select(Account.id)
        new_logins = {account.login: f"{ERASED_MARK}{account.id}" for account in erasable(shift)}
        _blank_journal(smena, people)
        _blank_audit_log(new_logins)
        for table in (Token, Payout, DuelTicket, RefusedCommand):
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
    return len(new_logins)


def _blank_journal(smena: ErasureParts, people: "ModelSelect[Account]") -> None:
    entries = JournalEntry.select().where(JournalEntry.actor.in_(people), JournalEntry.name.in_(list(BLANKS)))
    for entry in list(entries):
        data, game_id = json.loads(entry.data), entry.__data__["game"]
        # Before the commit: after a crash, erasing again must still know the file's name.
        if data.get("screenshot") and (path := smena.media.find(game_id, data["screenshot"])):
            path.unlink()
        blanked = json.dumps(data | BLANKS[entry.name], ensure_ascii=False)
        JournalEntry.update(data=blanked).where(JournalEntry.id == entry.id).execute()


def _blank_audit_log(new_logins: dict[str, str]) -> None:
    """A ruling names its entrants by login."""
    for entry in list(AuditEntry.select(AuditEntry.id, AuditEntry.details)):
        if (details := _renamed(entry.details, new_logins)) != entry.details:
            AuditEntry.update(details=details).where(AuditEntry.id == entry.id).execute()


def _renamed(value: object, new_logins: dict[str, str]) -> object:
    if isinstance(value, dict):
        return {name: _renamed(inner, new_logins) for name, inner in value.items()}
    return new_logins.get(value, value) if isinstance(value, str) else value


def _compact() -> None:
    """SQLite would keep the old text in its free pages and its log."""
    if isinstance(db.obj, SqliteDatabase):
        try:
            db.execute_sql("VACUUM")
            db.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        except OperationalError:
            log.exception("The database was not compacted after an erasure")
