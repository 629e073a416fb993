"""Erasure in the audit log. A value follows the mark of the commands' fields that have its name, in any game."""

from collections.abc import Iterator
from functools import partial

from peewee import ModelUpdate

from models import Account, AuditEntry
from runtime import audit
from runtime.accounts.mentions import Mentions, nameless
from runtime.database.steps import write_in_steps
from runtime.erasure.in_games import GamesErasure
from runtime.erasure.scope import Scope
from runtime.giving_way import giving_way
from runtime.kinds.registry import KINDS
from scenarios.erasing import blanks_of, name_fields_of, texts_in
from scenarios.personal import GONE


class AuditErasure:
    def __init__(self, scope: Scope, mentions: Mentions, games: GamesErasure) -> None:
        commands = [command for kind in KINDS.values() for command in kind.commands.values()]
        self._typed = {field for command in commands for field in blanks_of(command)}
        self._naming = {audit.PERSON, *(field for command in commands for field in name_fields_of(command))}
        logins = {account.id: account.login for account in scope.people.select(Account.id, Account.login)}
        self._people = logins.keys()
        self._new_logins = {login: nameless(account) for account, login in logins.items()}
        self._shift, self._mentions, self._games = scope.shift, mentions, games

    def run(self) -> None:
        write_in_steps(self._updates(), lambda update: update.execute())

    def _updates(self) -> Iterator[ModelUpdate]:
        """Their own entries come last: an erasure that is cut short finds the titles by them again."""
        others: list[AuditEntry] = []
        theirs: list[AuditEntry] = []
        for entry in AuditEntry.select():
            (theirs if self._is_theirs(entry) else others).append(entry)
        gone_titles = set(map(_deleted_game, giving_way(theirs))) - {""}
        for entry in giving_way(others + theirs):
            title = _deleted_game(entry)
            change = partial(self._of_deleted_game, title) if title in gone_titles else partial(self._value, entry)
            details = audit.with_values_changed(entry.details, change)
            game_title = (
                GONE if entry.game_title and title in gone_titles else self._mentions.replaced(entry.game_title)
            )
            if (details, game_title) != (entry.details, entry.game_title):
                yield AuditEntry.update(details=details, game_title=game_title).where(AuditEntry.id == entry.id)

    def _is_theirs(self, entry: AuditEntry) -> bool:
        """Nothing says which shift a deleted game was in, but the time."""
        shift = self._shift
        during = shift is not None and shift.created_at <= entry.at <= (shift.ends_at or entry.at)
        is_deletion = not entry.game_title  # its person is the game's host
        return during or entry.actor_id in self._people or (is_deletion and entry.person_id in self._people)

    def _of_deleted_game(self, title: str, field: str, value: str) -> str:
        """With its journal gone, a team that a child named cannot be told from one that staff did."""
        goes = field in self._typed or field in self._naming or value == title
        return GONE if goes else self._mentions.replaced(value)

    def _value(self, entry: AuditEntry, field: str, value: str) -> str:
        games = self._games
        if field in self._typed and (
            entry.game_id in games.cleared
            or entry.actor_id in self._people
            or games.points_at_them(entry.game_id, value)
        ):
            return GONE
        if field in self._naming and value in (sides := games.new_names.get(entry.game_id or 0, {})):
            return sides[value]
        # The title of this entry's own game, or of the one that it was copied from.
        if value in games.new_titles and (
            entry.game_title in (games.new_titles[value], GONE) or entry.key == audit.GAME_COPIED.key
        ):
            return games.new_titles[value]
        return self._new_logins.get(value) or self._mentions.replaced(value)


def _deleted_game(entry: AuditEntry) -> str:
    """The title of the game that the entry is about, if that game is no more."""
    if entry.game_id is not None:
        return ""
    parts = (part for part in entry.details.values() if isinstance(part, dict))
    names = (part["details"] for part in parts if part.get("wording") == audit.A_GAME.key)
    return entry.game_title or next(texts_in(list(names)), "")
