"""Erasure in games: their journals, settings, stored sides and screenshots."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any

from peewee import Node
from pydantic import BaseModel

from models import Account, AuditEntry, Game, JournalEntry, RefusedCommand, Result, Side, Team
from runtime import audit, file_system
from runtime.accounts.mentions import Mentions, nameless
from runtime.database.statements import run_sql
from runtime.erasure.scope import Scope
from runtime.kinds.registry import KINDS
from runtime.media import Media
from runtime.shifts.plan import team_key
from scenarios.contract import Json
from scenarios.erasing import Eraser, blanks_of, concerns_erasure, texts_in
from scenarios.events import EVENT_TYPES
from scenarios.personal import GONE
from scenarios.state import Status

# What replaces the fields that a player filled in, by event: a summary of the marks.
BLANKS: Mapping[str, Json] = {name: blanks for (name, _), event in EVENT_TYPES.items() if (blanks := blanks_of(event))}


class GamesErasure:
    """`run` fills in what the audit log must follow."""

    def __init__(self, scope: Scope, mentions: Mentions, media: Media) -> None:
        self.cleared = set(scope.cleared().select(Game.id).scalars())
        self.concerned = scope.concerned()
        self.new_names: dict[int, Mapping[str, str]] = {}  # of each game's sides, by their old ones
        self.new_titles: dict[str, str] = {}
        self._people = set(scope.people.select(Account.id).scalars())
        self._shifts, self._mentions, self._media = scope.shifts(), mentions, media
        self._lost_settings: dict[tuple[str, str], list[object]] = {}  # by kind and key
        self._teams_of = cache(_team_keys)

    def run(self) -> None:
        games = self.concerned | set(self._other_games_that_mention_them())
        copies = AuditEntry.select(AuditEntry.game).where(AuditEntry.key == audit.GAME_COPIED.key)
        # A running copy needs its room, and is erased with its own shift.
        copied = set(Game.select(Game.id).where(Game.id.in_(copies), Game.status != Status.ACTIVE).scalars())
        for game_id in sorted(games | copied):  # an original is older than its copies
            game = Game.get_by_id(game_id)
            inherited = set(self._inherited(game)) if game_id in copied else set()
            if game_id in games or inherited:
                self._erase(game, inherited)

    def points_at_them(self, game: int | None, text: str) -> bool:
        return self._mentions.are_hinted_in(text) if game in self.concerned else self._mentions.are_in(text)

    def _other_games_that_mention_them(self) -> Iterator[int]:
        elsewhere = Game.select(Game.id).where(Game.shift.is_null() | Game.shift.not_in(self._shifts))
        entries = JournalEntry.select(JournalEntry.game, JournalEntry.data)
        entries = entries.where(_may_be_personal(), JournalEntry.game.in_(elsewhere))
        stored: list[tuple[Any, object]] = [(entry.game, json.loads(entry.data)) for entry in entries.namedtuples()]
        stored += [(game.id, game.settings) for game in Game.select(Game.id, Game.settings).namedtuples()]
        for game, data in stored:
            if any(map(self._mentions.are_in, texts_in(data))):
                yield game

    def _inherited(self, copy: Game) -> Iterator[str]:
        """The title and the settings that are just as an erased game had them."""
        if copy.title in self.new_titles:
            yield copy.title
        for key, value in copy.settings.items():
            if value in self._lost_settings.get((copy.kind, key), ()):
                yield from texts_in(value)

    def _erase(self, game: Game, inherited: set[str]) -> None:
        sides = list(Side.select().where(Side.game == game, Side.name.is_null(False)))
        meant = {side.name: side.player_id for side in sides if side.name and side.player_id}
        eraser = Eraser(self._people, nameless, meant, self._rule_for(game), inherited)
        _erase_in_journal(game, eraser)
        self._erase_in_settings(game, eraser)
        for side in sides:
            if side.name in eraser.new_names:
                _rename(side, eraser.new_names[side.name])
        self.new_names[game.id] = eraser.new_names
        if game.host_id and game.host_id in self._people:
            self._retitle(game, nameless(game.host_id))
        elif game.title in inherited:
            self._retitle(game, GONE)
        if game.id in self.cleared:
            RefusedCommand.delete().where(RefusedCommand.game == game).execute()
        # Before the commit: after a crash, erasing again must still know the files' names.
        for name in eraser.files:
            if path := self._media.find(game.id, name):
                file_system.remove(path)

    def _rule_for(self, game: Game) -> Callable[[str], bool]:
        """Which personal texts go from this game though their author stays."""
        if game.id in self.cleared:
            return lambda text: team_key(text) not in self._teams_of(game.shift_id)
        return partial(self.points_at_them, game.id)

    def _erase_in_settings(self, game: Game, eraser: Eraser) -> None:
        """A setting follows the mark of the field that has its name in the game's content."""
        if not any(texts_in(game.settings)) or not isinstance(content := KINDS[game.kind].content(game), BaseModel):
            return
        settings = eraser.written_by(game.host_id, KINDS[game.kind].settings_marks or type(content), game.settings)
        if lost := {key: value for key, value in game.settings.items() if settings[key] != value}:
            Game.update(settings=settings).where(Game.id == game.id).execute()
        for key, value in lost.items():
            self._lost_settings.setdefault((game.kind, key), []).append(value)

    def _retitle(self, game: Game, title: str) -> None:
        self.new_titles.setdefault(game.title, title)
        Game.update(title=title).where(Game.id == game.id).execute()
        AuditEntry.update(game_title=title).where(AuditEntry.game == game).execute()


def _team_keys(shift: int | None) -> set[str]:
    return set(map(team_key, Team.select(Team.name).where(Team.shift == shift).scalars()))


def _may_be_personal() -> Node:
    return JournalEntry.name.in_([name for (name, _), event in EVENT_TYPES.items() if concerns_erasure(event)])


def _erase_in_journal(game: Game, eraser: Eraser) -> None:
    entries = JournalEntry.select().where(JournalEntry.game == game, _may_be_personal())
    for entry in list(entries.order_by(JournalEntry.seq).namedtuples()):
        data = json.loads(entry.data)
        if (erased := eraser.event(EVENT_TYPES[entry.name, entry.version], data, entry.actor)) != data:
            run_sql("UPDATE journal_entry SET data = ? WHERE id = ?", json.dumps(erased, ensure_ascii=False), entry.id)


def _rename(side: Side, name: str) -> None:
    Side.update(name=name).where(Side.id == side.id).execute()
    Result.update(team=name).where(Result.game == side.game_id, Result.team == side.name).execute()
    if side.team_id is None and side.team_name:
        # Guests stand under their own name. Their line in the shift's table must neither split nor merge with another.
        same_guests = (Side.shift == side.shift_id) & Side.team_id.is_null() & (Side.team_name == side.team_name)
        Side.update(team_name=f"{GONE}{side.id}").where(same_guests).execute()
