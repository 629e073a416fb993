"""Erasing a shift or one person, and deleting a shift.

It goes in short steps, so that games go on. Each may be done twice, and none takes what a later one needs: whatever
cuts an erasure short, it can be gone through again.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from peewee import Value, chunked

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
    Side,
    Team,
    TeamCard,
    Token,
)
from runtime import audit, file_system
from runtime.accounts.mentions import Mentions
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passwords import NO_PASSWORD
from runtime.database.sent_forms import forget_replies
from runtime.database.steps import change_in_steps, delete_in_steps, one_at_a_time, write_in_steps
from runtime.database.transactions import transaction
from runtime.engine.engine import Engine
from runtime.erasure.in_audit_log import AuditErasure
from runtime.erasure.in_awards import erase_reasons
from runtime.erasure.in_games import GamesErasure
from runtime.erasure.in_other_texts import replace_mentions
from runtime.erasure.rewriting import owe_rewrite, rewrite_if_owed, waits_for_a_lull
from runtime.erasure.scope import Scope, check_erasable, require_player
from runtime.erasure.unfinished import Unfinished, forget_replaced, note_finished, unfinished_erasure
from runtime.games import by_staff
from runtime.giving_way import giving_way
from runtime.media import Media
from runtime.settings import Settings
from runtime.shifts.enrolment import take_off_roster, who_wrote
from runtime.shifts.finding import find_shift
from runtime.teams import Teams
from runtime.zones import Clock
from scenarios.commands import SetStatus
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import SERVER, Status
from scenarios.wording import Action

REWRITE_AGAIN_MS = 300_000
LEAVERS_PER_WRITE = 20

FINISHED_LATE = Action("erasure.finished_late", "Finished an erasure of personal data that had been cut short")

_NO_CARD: dict[str, object] = {"card_digest": None, "card_sealed": None}


class ErasureParts(Protocol):
    settings: Settings
    clock: Clock
    engine: Engine
    media: Media
    teams: Teams

    def accounts_changed(self, *, journals: bool = True) -> None: ...

    def journal_changed(self, game: int) -> None: ...


class Erased(NamedTuple):
    people: int
    off_the_disk: bool  # if not, the old text is still in the database's files, until a later try
    waits_for_a_lull: bool = False  # the reason for that is no failure, but a game that is being played


def warnings_about(smena: ErasureParts, scope: Scope) -> list[Text]:
    """What the organiser should know first."""
    return [text for kind in smena.engine.kinds.values() for text in kind.erasure_warnings(scope.people)]


def erase(smena: ErasureParts, shift: Shift) -> int:
    """Returns how many people were erased."""
    return erase_shift(smena, shift).people


def erase_shift(smena: ErasureParts, shift: Shift) -> Erased:
    return _carry_out(smena, Scope.of_shift(shift), lambda: check_erasable(find_shift(shift.id), smena.clock()))


def check_deletable(shift: Shift) -> None:
    if game := Game.select().where(Game.shift == shift, Game.status != Status.DEVELOP, by_staff()).first():
        text = Text("“%(title)s” is in this shift. Delete its games first, or erase it instead.", title=game.title)
        raise Conflict("shift_has_games", text)


def delete_shift(smena: ErasureParts, shift: Shift) -> Erased:
    """Its people are erased with it, since nothing would lead to them afterwards."""
    return _carry_out(smena, Scope.of_shift(shift), lambda: check_deletable(shift), deletes_shift=True)


def erase_person(smena: ErasureParts, account: Account) -> Erased:
    return _carry_out(smena, Scope.of_person(account), lambda: require_player(Account.get_by_id(account.id)))


def finish_unfinished(smena: ErasureParts) -> None:
    """Goes on with an erasure that was cut short, if there is one."""
    if unfinished_erasure():
        with one_at_a_time(smena.settings.data, "erasure"):
            _finish_late(smena)


def _finish_late(smena: ErasureParts) -> None:
    if (erasure := unfinished_erasure()) is None:
        return
    smena.accounts_changed()  # nothing says which journals were changed just before the failure
    _go_through(smena, erasure)
    audit.record(smena.clock(), None, FINISHED_LATE())


def _carry_out(smena: ErasureParts, scope: Scope, check: Callable[[], None], *, deletes_shift: bool = False) -> Erased:
    check()
    with one_at_a_time(smena.settings.data, "erasure"):
        count = scope.named().count()
        _finish_late(smena)
        for game in giving_way(list(scope.cancelled())):
            with suppress(Refusal):
                smena.engine.execute(game.id, SERVER, SetStatus(status=Status.CANCELLED))
        shift = scope.shift.id if scope.shift else None
        erasure = Unfinished(people=list(scope.people.scalars()), shift=shift, deletes_shift=deletes_shift)
        with transaction():
            check()
            erasure.store()
        _go_through(smena, erasure)
    if waits_for_a_lull(smena.clock()):
        return Erased(count, off_the_disk=False, waits_for_a_lull=True)
    return Erased(count, rewrite_if_owed())


def _go_through(smena: ErasureParts, erasure: Unfinished) -> None:
    scope = erasure.scope()
    if not erasure.texts_are_gone:
        _lock_out(smena, scope)
        _erase_texts(smena, scope)
        erasure.texts_are_gone = True
        erasure.store()
    forget_replaced()
    _erase_accounts(scope)
    if erasure.shift is None:
        _take_off_rosters(scope)
    elif scope.shift and erasure.deletes_shift:
        _delete(scope.shift)
    elif scope.shift:
        _close(scope.shift, smena.clock())
    with transaction():
        Game.update(resettled=Game.resettled + 1).execute()
    smena.accounts_changed(journals=False)
    smena.teams.changed()
    for kind in smena.engine.kinds.values():
        kind.finish_erasing(scope.people, smena)
    with suppress(OSError):
        file_system.remove(smena.settings.previews)  # one that was never confirmed may hold a roster's names
    with transaction():
        forget_replies()
        owe_rewrite(smena.clock())
        note_finished()


def _lock_out(smena: ErasureParts, scope: Scope) -> None:
    """Or they could write in a game that the erasure has passed."""
    change_in_steps(Account, Account.id.in_(scope.people), {"blocked": True})
    delete_in_steps(Token, Token.account.in_(scope.people))
    smena.accounts_changed(journals=False)


def _erase_texts(smena: ErasureParts, scope: Scope) -> None:
    mentions = Mentions(scope.people)
    games = GamesErasure(scope, mentions, smena.media, smena.journal_changed)
    games.run()
    AuditErasure(scope, mentions, games).run()
    for kind in giving_way(smena.engine.kinds.values()):
        with transaction():
            kind.erase(scope.people)
    erase_reasons(scope, mentions)
    replace_mentions(mentions, games.concerned, scope.shifts(), smena.journal_changed)


def _erase_accounts(scope: Scope) -> None:
    for table in (Token, Payout, RefusedCommand):
        delete_in_steps(table, table.account.in_(scope.people))
    for cards in (GamePass, TeamCard):
        change_in_steps(cards, cards.account.in_(scope.people), _NO_CARD)
    # A client words its commands' ids as it likes, and these people will repeat no command.
    sent = JournalEntry.actor.in_(scope.people) & JournalEntry.command_id.is_null(False)
    change_in_steps(JournalEntry, sent, {"command_id": None})
    login = Value(ERASED_MARK).concat(Account.id.cast("text"))
    blank = {"login": login, "login_key": login, "name": "", "phone": None, "game_name": "", "game_uid": ""}
    locked = {"password_hash": NO_PASSWORD, "seen_at": None, "blocked": True}
    change_in_steps(Account, Account.id.in_(scope.people), {**blank, **locked})


def _close(shift: Shift, now: int) -> None:
    delete_in_steps(Token, Token.card.in_(RosterEntry.select(RosterEntry.id).where(RosterEntry.shift == shift)))
    change_in_steps(RosterEntry, RosterEntry.shift == shift, _NO_CARD)
    # Free text names children in ways that no search would find, such as "Masha's birthday".
    delete_in_steps(ProgrammeLine, ProgrammeLine.shift == shift)
    with transaction():
        Shift.update(nominations="").where(Shift.id == shift.id).execute()
        Shift.update(erased_at=now).where(Shift.id == shift.id, Shift.erased_at.is_null()).execute()


def _delete(shift: Shift) -> None:
    _take_off(shift, list(RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift).scalars()))
    change_in_steps(Side, Side.shift == shift, {"shift": None})
    with transaction():
        Game.update(roster_only=False).where(Game.shift == shift).execute()
        Team.delete().where(Team.shift == shift).execute()
        shift.delete_instance()


def _take_off_rosters(scope: Scope) -> None:
    delete_in_steps(Member, Member.account.in_(scope.people))
    for entry in list(RosterEntry.select().where(RosterEntry.account.in_(scope.people))):
        _take_off(entry.shift, [entry.account_id])


def _take_off(shift: Shift, accounts: list[int]) -> None:
    wrote = who_wrote(accounts)
    write_in_steps(chunked(accounts, LEAVERS_PER_WRITE), lambda batch: take_off_roster(shift, batch, wrote=wrote))
