"""Keeps the import paths and addresses of earlier releases working. The new code uses none of them.

An old module is the very same object as its new one. An old name is looked up when its module turns out not to have it.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import NamedTuple

_OF_THE_BANK = """
    export import_preview imports set_form sets formats formats.common formats.detecting formats.gift formats.marks
    formats.objects formats.right_answers formats.table formats.table_answers formats.table_columns formats.lists
    formats.lists.answer_sheet formats.lists.grouping formats.lists.keys formats.lists.lines formats.lists.reader
"""
_STORED = "LARGEST_SET StoredQuestion append as_stored as_written questions_of read_stored"

# "old module": "new module", or "module:old name": "module:new name".
MOVED = {
    "console.boom.formats.aiken": "console.questions.formats.lists.reader",
    **{f"console.boom.{name}": f"console.questions.{name}" for name in _OF_THE_BANK.split()},
    **{f"runtime.kinds.boom.question_sets:{name}": f"runtime.question_bank.stored:{name}" for name in _STORED.split()},
    "runtime.kinds.boom.built_in": "runtime.question_bank.built_in",
    "console.shifts.overview:team_title": "runtime.web.titles:team_title",
    "console.dashboard:Step": "console.first_steps:Step",
    "console.dozor.quests:RulesForm": "console.dozor.editing.rules_form:RulesForm",
    "console.dozor.points:SPELLINGS_APART": "console.dozor.editing.point_form:SPELLINGS_APART",
    "console.importing.apart": "runtime.child_process",
    "runtime.child_process:run_apart": "runtime.child_process:run_in_child",
    "runtime.media:IMAGE_MEGAPIXELS": "runtime.pictures:IMAGE_MEGAPIXELS",
    "runtime.media:IMAGE_SIDE": "runtime.pictures:IMAGE_SIDE",
    "console.preparing.rehearsal.boom": "console.boom.rehearsal",
    "console.preparing.rehearsal.dozor": "console.dozor.rehearsal",
    "console.preparing.rehearsal.knockout": "console.knockout.rehearsal",
    "console.preparing.rehearsal.tournament": "console.tournament.rehearsal",
    "player.projector.scenes:BRACKETS": "player.tournament.projector:BRACKETS",
    "player.projector.scenes:MATCHES_PROJECTED": "player.tournament.projector:MATCHES_PROJECTED",
    "runtime.allowance": "runtime.new_game_limit",
    "runtime.backups.shelf": "runtime.backups.stored_backups",
    "runtime.backups.stored_backups:Shelf": "runtime.backups.stored_backups:StoredBackups",
    "runtime.backups.workplace": "runtime.backups.safeguards",
    "runtime.engine.desks": "runtime.engine.command_queue",
    "runtime.engine.command_queue:Desk": "runtime.engine.command_queue:CommandQueue",
    "runtime.engine.command_queue:Desks": "runtime.engine.command_queue:CommandQueues",
    "runtime.engine.pace": "runtime.engine.rate_limit",
    "runtime.engine.rate_limit:Pace": "runtime.engine.rate_limit:RateLimit",
    "runtime.shifts.erasure": "runtime.erasure",
    "runtime.web.errors:DISK_FULL": "runtime.database.full_disk:DISK_FULL",
    "runtime.web.site": "runtime.site",
    "runtime.site:CONTENT_POLICY": "runtime.web.headers:CONTENT_POLICY",
    "runtime.web.tournament_form": "runtime.kinds.tournament.form",
    "runtime.standings.tally": "runtime.tally",
    "runtime.tally:Side": "runtime.sides:Placed",
    "runtime.tally:duel_sides": "runtime.kinds.duel.pool:by_opponents_beaten",
    "console.dozor.routes:add_teams": "runtime.game_teams:add_teams",
    "console.dozor.preparing.copying": "runtime.kinds.dozor.copying",
    "console.dozor.preparing.fresh_codes": "runtime.kinds.dozor.fresh_codes",
    "runtime.engine.judge:MOST_DEADLINES_AT_ONCE": "scenarios.driver:MOST_DEADLINES_AT_ONCE",
    "console.preparing.rehearsal.page:ANYONE_MAY_JOIN": "console.preparing.rehearsal.directing:ANYONE_MAY_JOIN",
    "console.preparing.rehearsal.page:STAND_IN_TEAMS": "console.dozor.rehearsal:STAND_IN_TEAMS",
    "player.tournament.api:Entrant": "player.tournament.reply_models:Entrant",
    "player.tournament.api:EntrantList": "player.tournament.reply_models:EntrantList",
    "player.tournament.api:Match": "player.tournament.reply_models:Match",
    "player.tournament.api:MatchDetails": "player.tournament.reply_models:MatchDetails",
    "player.tournament.api:MatchList": "player.tournament.reply_models:MatchList",
    "player.tournament.api:Origin": "player.tournament.reply_models:Origin",
    # Not re-exported, since the games import parts of this package, and its views import the games.
    "console.preparing:views": "console.preparing.wiring:views",
    # Not re-exported, since a child process that reads a file imports these packages, and must start quickly.
    "console.boom:views": "console.boom.plugin:views",
    "console.dozor:views": "console.dozor.plugin:views",
    "console.dozor.preparing:views": "console.dozor.preparing.wiring:views",
    "console.shifts:views": "console.shifts.wiring:views",
    "runtime.kinds:KINDS": "runtime.kinds.registry:KINDS",
    "runtime.kinds.boom:BoomKind": "runtime.kinds.boom.kind:BoomKind",
    "runtime.kinds.boom:set_of": "runtime.kinds.boom.kind:set_of",
    "runtime.kinds.dozor:DozorKind": "runtime.kinds.dozor.kind:DozorKind",
    "runtime.kinds.dozor:publish_rosters": "runtime.kinds.dozor.kind:publish_rosters",
}
_WITH_OLD_NAMES = {old.partition(":")[0] for old in MOVED if ":" in old}


class OldView(NamedTuple):
    endpoint: str
    url: str


# A view of the console, by its endpoint, also answers where it used to.
MOVED_VIEWS = {
    "question_sets": OldView("boom_sets", "/admin/boom/sets"),
    "question_import": OldView("boom_import", "/admin/boom/import"),
}


def _old_name(module: str, name: str) -> object:
    if (new := MOVED.get(f"{module}:{name}")) is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}", name=name)
    return resolve_name(new)


class _OldModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _OldModule())
        if name in _WITH_OLD_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
