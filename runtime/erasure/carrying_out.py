"""Erasing a shift or one person, and deleting a shift: one transaction, after which the database is written afresh."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from peewee import Value

from models import (
    Account,
    Game,
    GamePass,
    JournalEntry,
    Member,
    Payout,
    ProgrammeLine,
    RefusedCommand,
    RosterEntry,
    Shift,
    Team,
    TeamCard,
    Token,
    db,
)
from runtime.accounts.mentions import Mentions
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passwords import NO_PASSWORD
from runtime.database.options import get_option, set_option
from runtime.database.sent_forms import forget_replies
from runtime.database.transactions import DATABASE_ERRORS, transaction
from runtime.engine.engine import Engine
from runtime.erasure.in_audit_log import AuditErasure
from runtime.erasure.in_awards import erase_reasons
from runtime.erasure.in_games import GamesErasure
from runtime.erasure.in_other_texts import replace_mentions
from runtime.erasure.scope import Scope, check_erasable, require_player
from runtime.games import by_staff
from runtime.media import Media
from runtime.shifts.enrolment import take_off_roster
from runtime.teams import Teams
from runtime.zones import Clock
from scenarios.commands import SetStatus
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import SERVER, Status

log = logging.getLogger(__name__)

REWRITE_AGAIN_MS = 300_000
_REWRITE_OWED = "rewrite_owed"  # stored with the erasure, so that a crash or a full disk only delays the rewriting


class ErasureParts(Protocol):
    clock: Clock
    engine: Engine
    media: Media
    teams: Teams

    def accounts_changed(self) -> None: ...


class Erased(NamedTuple):
    people: int
    off_the_disk: bool  # if not, the old text is still in the database's files, until a later try


def warnings_about(smena: ErasureParts, scope: Scope) -> list[Text]:
    """What the organiser should know first."""
    return [text for kind in smena.engine.kinds.values() for text in kind.erasure_warnings(scope.people)]


def erase(smena: ErasureParts, shift: Shift) -> int:
    """Returns how many people were erased."""
    return erase_shift(smena, shift).people


def erase_shift(smena: ErasureParts, shift: Shift) -> Erased:
    def close() -> None:
        entries = RosterEntry.select(RosterEntry.id).where(RosterEntry.shift == shift)
        Token.delete().where(Token.card.in_(entries)).execute()
        RosterEntry.update(card_digest=None, card_sealed=None).where(RosterEntry.shift == shift).execute()
        # Free text names children in ways that no search would find, such as "Masha's birthday".
        ProgrammeLine.delete().where(ProgrammeLine.shift == shift).execute()
        Shift.update(nominations="").where(Shift.id == shift.id).execute()
        Shift.update(erased_at=smena.clock()).where(Shift.id == shift.id, Shift.erased_at.is_null()).execute()

    return _carry_out(
        smena, Scope.of_shift(shift), lambda: check_erasable(Shift.get_by_id(shift.id), smena.clock()), close
    )


def check_deletable(shift: Shift) -> None:
    if game := Game.select().where(Game.shift == shift, Game.status != Status.DEVELOP, by_staff()).first():
        text = Text("“%(title)s” is in this shift. Delete its games first, or erase it instead.", title=game.title)
        raise Conflict("shift_has_games", text)


def delete_shift(smena: ErasureParts, shift: Shift) -> Erased:
    """Its people are erased with it, since nothing would lead to them afterwards."""

    def delete() -> None:
        take_off_roster(
            shift, list(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift).scalars())
        )
        Game.update(roster_only=False).where(Game.shift == shift).execute()
        Team.delete().where(Team.shift == shift).execute()
        shift.delete_instance()

    return _carry_out(smena, Scope.of_shift(shift), lambda: check_deletable(shift), delete)


def erase_person(smena: ErasureParts, account: Account) -> Erased:
    def leave() -> None:
        Member.delete().where(Member.account == account).execute()
        for shift in list(Shift.select().join(RosterEntry).where(RosterEntry.account == account)):
            take_off_roster(shift, [account.id])

    return _carry_out(smena, Scope.of_person(account), lambda: require_player(Account.get_by_id(account.id)), leave)


def _carry_out(smena: ErasureParts, scope: Scope, check: Callable[[], None], finish: Callable[[], None]) -> Erased:
    """`finish` runs in the same transaction."""
    check()
    for game in list(scope.cancelled()):
        with suppress(Refusal):
            smena.engine.execute(game.id, SERVER, SetStatus(status=Status.CANCELLED))
    with transaction():
        check()
        count, mentions = scope.named().count(), Mentions(scope.people)
        games = GamesErasure(scope, mentions, smena.media)
        games.run()
        AuditErasure(scope, mentions, games).run()
        for kind in smena.engine.kinds.values():
            kind.erase(scope.people)
        erase_reasons(scope, mentions)
        replace_mentions(mentions, games.concerned, scope.shifts())
        _erase_accounts(scope)
        finish()
        Game.update(resettled=Game.resettled + 1).execute()
        forget_replies()
        set_option(_REWRITE_OWED, secrets.token_hex(8))
    smena.accounts_changed()  # also makes every worker read its games again
    smena.teams.changed()
    for kind in smena.engine.kinds.values():
        kind.finish_erasing(scope.people, smena)
    return Erased(count, rewrite_if_owed())


def _erase_accounts(scope: Scope) -> None:
    for table in (Token, Payout, RefusedCommand):
        table.delete().where(table.account.in_(scope.people)).execute()
    for cards in (GamePass, TeamCard):
        cards.update(card_digest=None, card_sealed=None).where(cards.account.in_(scope.people)).execute()
    # A client words its commands' ids as it likes, and these people will repeat no command.
    JournalEntry.update(command_id=None).where(JournalEntry.actor.in_(scope.people)).execute()
    blank = {"name": "", "phone": None, "password_hash": NO_PASSWORD, "seen_at": None, "blocked": True}
    blank |= {"game_name": "", "game_uid": ""}
    login = Value(ERASED_MARK).concat(Account.id.cast("text"))
    Account.update(login=login, login_key=login, **blank).where(Account.id.in_(scope.people)).execute()


def rewrite_if_owed() -> bool:
    """A database keeps old text in its files after the rows have changed. Returns whether that is gone."""
    if not (owed := get_option(_REWRITE_OWED)):
        return True
    try:
        if not db.obj.rewrite():
            log.warning("The database was in use, and was not rewritten after an erasure")
            return False
        with transaction():
            if get_option(_REWRITE_OWED) == owed:  # or another erasure has come meanwhile
                set_option(_REWRITE_OWED, False)
    except DATABASE_ERRORS:
        log.exception("The database was not rewritten after an erasure")
        return False
    return True
