"""Erasure in games: their journals, settings, stored sides and screenshots."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from pydantic import BaseModel

from models import Account, AuditEntry, Game, RefusedCommand, Result, Side, Team
from runtime import audit, file_system
from runtime.accounts.mentions import Mentions, nameless
from runtime.database.statements import read_row, run_sql
from runtime.database.steps import delete_in_steps, write_in_steps
from runtime.database.transactions import transaction
from runtime.erasure.scope import Scope
from runtime.erasure.unfinished import Replaced, replaced_so_far
from runtime.giving_way import give_way, giving_way
from runtime.kinds.registry import KINDS
from runtime.media import Media
from runtime.shifts.plan import team_key
from scenarios.contract import Json
from scenarios.erasing import Eraser, blanks_of, concerns_erasure, texts_in
from scenarios.events import EVENT_TYPES, Announced
from scenarios.personal import GONE, ErasedTo, personal_places
from scenarios.state import Status

# What replaces the fields that a player filled in, by event: a summary of the marks.
BLANKS: Mapping[str, Json] = {name: blanks for (name, _), event in EVENT_TYPES.items() if (blanks := blanks_of(event))}

_CONCERNED = sorted({name for (name, _), event in EVENT_TYPES.items() if concerns_erasure(event)})
# These hold no side's name and no title, which the game's other events and rows would have to agree with.
_SELF_CONTAINED = {
    key
    for key, event in EVENT_TYPES.items()
    if event is not Announced and all(isinstance(mark, ErasedTo) for _, mark, _ in personal_places(event))
}


class _Entry(NamedTuple):
    id: int
    seq: int
    name: str
    version: int
    actor: int | None
    data: str


class GamesErasure:
    """`run` fills in what the audit log must follow."""

    def __init__(self, scope: Scope, mentions: Mentions, media: Media, on_changed: Callable[[int], None]) -> None:
        self.cleared = set(scope.cleared().select(Game.id).scalars())
        self.concerned = scope.concerned()
        self.new_names: dict[int, dict[str, str]] = {}  # of each game's sides, by their old ones
        self.new_titles: dict[str, str] = {}
        self._people = set(scope.people.select(Account.id).scalars())
        self._mentions, self._media = mentions, media
        self._lost_settings: dict[tuple[str, str], list[object]] = {}  # by kind and key
        self._teams_of = cache(_team_keys)
        self._on_changed = on_changed
        self._replaced_before = replaced_so_far()  # by this erasure, before it was cut short
        for game_id, replaced in self._replaced_before.items():
            self._remember(game_id, replaced)

    def run(self) -> None:
        games = self.concerned | self._replaced_before.keys() | set(self._other_games_that_mention_them())
        copied, done = _copies(), set[int]()
        while waiting := (games | copied) - done:
            # An original is older than its copies. Any may be deleted meanwhile.
            for game in filter(None, (Game.get_or_none(Game.id == each) for each in sorted(waiting))):
                inherited = set(self._inherited(game)) if game.id in copied else set()
                if game.id in games or inherited:
                    self._erase(game, inherited)
            copied, done = _copies(), done | waiting  # a game may have been copied before its turn came

    def points_at_them(self, game: int | None, text: str) -> bool:
        return self._mentions.are_hinted_in(text) if game in self.concerned else self._mentions.are_in(text)

    def _other_games_that_mention_them(self) -> Iterator[int]:
        for game in Game.select(Game.id, Game.settings).namedtuples():
            if game.id not in self.concerned:
                stored = chain([game.settings], (json.loads(entry.data) for entry in _entries(game.id)))
                if any(self._mentions.are_in(text) for data in stored for text in texts_in(data)):
                    yield game.id

    def _inherited(self, copy: Game) -> Iterator[str]:
        """The title and the settings that are just as an erased game had them."""
        if copy.title in self.new_titles:
            yield copy.title
        for key, value in copy.settings.items():
            if value in self._lost_settings.get((copy.kind, key), ()):
                yield from texts_in(value)

    def _erase(self, game: Game, inherited: set[str]) -> None:
        """Most of a journal goes in steps. Its names, title and settings go together, with a note of what they were."""
        named = (Side.game == game) & Side.name.is_null(False)
        meant = {side.name: side.player_id for side in Side.select().where(named) if side.name and side.player_id}
        eraser = Eraser(self._people, nameless, meant, self._rule_for(game), inherited)
        entries, marks = _entries(game.id), _settings_marks(game)
        erased = _erased(entries, eraser)
        self._remove_files(game, eraser)
        write_in_steps((each for each in erased if (each.name, each.version) in _SELF_CONTAINED), _store)
        with transaction():
            newer = _erased(_entries(game.id, after=entries[-1].seq if entries else 0), eraser)
            self._remove_files(game, eraser)
            for entry in [each for each in erased if (each.name, each.version) not in _SELF_CONTAINED] + newer:
                _store(entry)
            replaced = self._erase_in_row(game.id, eraser, marks, inherited)
        if erased or newer or replaced:
            self._on_changed(game.id)
        if replaced:
            self._remember(game.id, replaced)
            renamed = [side for side in Side.select().where(named) if side.name in replaced.names]
            write_in_steps(renamed, lambda side: _rename(side, replaced.names[side.name or ""]))
        if game.id in self.cleared:
            delete_in_steps(RefusedCommand, RefusedCommand.game == game)

    def _remove_files(self, game: Game, eraser: Eraser) -> None:
        """Before their entries change: after a crash, erasing again must still know the files' names."""
        while eraser.files:
            if path := self._media.find(game.id, eraser.files.pop()):
                file_system.remove(path)
            give_way()

    def _erase_in_row(
        self, game_id: int, eraser: Eraser, marks: type[BaseModel] | None, inherited: set[str]
    ) -> Replaced | None:
        if (game := read_row(Game, game_id, lock=True)) is None:
            return None
        settings = eraser.written_by(game.host_id, marks, game.settings) if marks else game.settings
        if lost := {key: value for key, value in game.settings.items() if settings[key] != value}:
            Game.update(settings=settings).where(Game.id == game.id).execute()
        title = self._new_title(game, inherited)
        if title:
            Game.update(title=title).where(Game.id == game.id).execute()
            AuditEntry.update(game_title=title).where(AuditEntry.game == game).execute()
        before = self._replaced_before.get(game.id) or Replaced(kind=game.kind)
        replaced = Replaced(
            kind=game.kind,
            names=eraser.new_names | before.names,
            titles=({game.title: title} if title else {}) | before.titles,
            settings=lost | before.settings,
        )
        if not (replaced.names or replaced.titles or replaced.settings):
            return None
        replaced.store(game.id)
        return replaced

    def _new_title(self, game: Game, inherited: set[str]) -> str | None:
        if game.host_id and game.host_id in self._people:
            return nameless(game.host_id)
        return GONE if game.title in inherited else None

    def _remember(self, game_id: int, replaced: Replaced) -> None:
        self.new_names[game_id] = replaced.names
        for old, new in replaced.titles.items():
            self.new_titles.setdefault(old, new)
        for key, value in replaced.settings.items():
            self._lost_settings.setdefault((replaced.kind, key), []).append(value)

    def _rule_for(self, game: Game) -> Callable[[str], bool]:
        """Which personal texts go from this game though their author stays."""
        if game.id in self.cleared:
            return lambda text: team_key(text) not in self._teams_of(game.shift_id)
        return partial(self.points_at_them, game.id)


def _copies() -> set[int]:
    """A running copy needs its room, and is erased with its own shift."""
    copies = AuditEntry.select(AuditEntry.game).where(AuditEntry.key == audit.GAME_COPIED.key)
    return set(Game.select(Game.id).where(Game.id.in_(copies), Game.status != Status.ACTIVE).scalars())


def _settings_marks(game: Game) -> type[BaseModel] | None:
    """A setting follows the mark of the field that has its name in the game's content."""
    if not any(texts_in(game.settings)) or not isinstance(content := KINDS[game.kind].content(game), BaseModel):
        return None
    return KINDS[game.kind].settings_marks or type(content)


def _team_keys(shift: int | None) -> set[str]:
    return set(map(team_key, Team.select(Team.name).where(Team.shift == shift).scalars()))


def _entries(game: int, after: int = 0) -> list[_Entry]:
    """Those that may be personal."""
    sql = f"""SELECT {", ".join(_Entry._fields)} FROM journal_entry
              WHERE game_id = ? AND seq > ? AND name IN ({", ".join("?" * len(_CONCERNED))}) ORDER BY seq"""
    return list(map(_Entry._make, run_sql(sql, game, after, *_CONCERNED)))


def _erased(entries: list[_Entry], eraser: Eraser) -> list[_Entry]:
    """Those that change, as they will be."""
    changed = []
    for entry in giving_way(entries):
        data = json.loads(entry.data)
        if (erased := eraser.event(EVENT_TYPES[entry.name, entry.version], data, entry.actor)) != data:
            changed.append(entry._replace(data=json.dumps(erased, ensure_ascii=False)))
    return changed


def _store(entry: _Entry) -> None:
    run_sql("UPDATE journal_entry SET data = ? WHERE id = ?", entry.data, entry.id)


def _rename(side: Side, name: str) -> None:
    Side.update(name=name).where(Side.id == side.id).execute()
    Result.update(team=name).where(Result.game == side.game_id, Result.team == side.name).execute()
    if side.team_id is None and side.team_name:
        # Guests stand under their own name. Their line in the shift's table must neither split nor merge with another.
        same_guests = (Side.shift == side.shift_id) & Side.team_id.is_null() & (Side.team_name == side.team_name)
        Side.update(team_name=f"{GONE}{side.id}").where(same_guests).execute()
