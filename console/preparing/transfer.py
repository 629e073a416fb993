"""Taking a game out with its media, and making a draft from an archive or from another game."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from flask_babel import gettext
from pydantic import BaseModel

from console.preparing.archives import Archive, at, write_archive
from models import Game, Shift
from runtime.accounts.names import find_account
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kind import MediaSlot
from runtime.kinds.registry import KINDS
from runtime.offload import offload
from runtime.services import services
from scenarios.contract import Json
from scenarios.erasing import for_other_people
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.state import SERVER


def export_game(game: Game) -> IO[bytes]:
    target = TemporaryFile()  # noqa: SIM115 - the response that sends it closes it
    try:
        offload(write_archive, target, KINDS[game.kind].standalone_export(game), _media_of(game))
    except BaseException:
        target.close()
        raise
    return target


def import_game(upload: IO[bytes], shift: Shift | None) -> tuple[Game, list[str]]:
    """Also returns the logins that were left out of its teams, since this server has no such accounts."""
    archive = offload(Archive, upload)
    strangers = _drop_strangers(archive.file)
    with _new_draft(archive.file, shift=shift) as game:
        slots, media = _slots_of(game), services().media
        for name, file_name in archive.media.items():
            if name not in slots:
                raise Invalid("bad_archive", at(file_name, Text("The game has no hint for this file.")))
            add = media.add_video if slots[name].video else media.add_sound if slots[name].sound else media.add_image
            try:
                _fill(slots[name], add(game.id, BytesIO(offload(archive.read, name))))
            except Refusal as refusal:
                raise Invalid(refusal.code, at(file_name, refusal.text)) from None
    return game, strangers


def copy_game(original: Game, title: str, shift: Shift | None, **choices: bool) -> Game:
    """The copy has no start time, nor another shift's names and rooms. `choices` are the kind's `copy_choices`."""
    ticked = [name for name, is_ticked in choices.items() if is_ticked]
    file = KINDS[original.kind].copy(original, shift, ticked) | {"title": title, "starts_at": None}
    content = KINDS[original.kind].content(original)
    if original.shift_id not in (None, shift and shift.id) and isinstance(content, BaseModel):
        file = for_other_people(type(content), file, lambda number: gettext("Player %(number)s", number=number))
    within_shift = {"roster_only": original.roster_only, "counted": original.counted} if shift else {}
    with _new_draft(file, shift=shift, counting=original.counting, **within_shift) as game:
        slots = _slots_of(game)
        for name, path in _media_of(original).items():
            _fill(slots[name], services().media.copy(path, game.id))
    return game


@contextmanager
def _new_draft(file: Json, **columns: object) -> Iterator[Game]:
    """Media is too slow for a transaction, so a failure takes the draft away again."""
    games = services().games
    game_id = games.create(file, SERVER, (), **columns)
    try:
        yield find_row(game_id)
    except BaseException:
        games.delete(game_id)
        raise


def _slots_of(game: Game) -> dict[str, MediaSlot]:
    kind = KINDS[game.kind]
    return {**kind.media_slots(game), **({"cover": MediaSlot(game, "cover", False)} if kind.has_cover else {})}


def _media_of(game: Game) -> dict[str, Path]:
    stored = ((name, getattr(slot.row, slot.column)) for name, slot in _slots_of(game).items())
    return {name: path for name, file in stored if file and (path := services().media.find(game.id, file))}


def _fill(slot: MediaSlot, file_name: str) -> None:
    with transaction():
        setattr(slot.row, slot.column, file_name)
        slot.row.save()


def _drop_strangers(file: Json) -> list[str]:
    """The file is not checked yet, so whatever has the wrong shape is left for the check to name."""
    strangers: list[str] = []
    lists = (file[key] for key in ("teams", "entrants") if isinstance(file.get(key), list))
    for team in chain.from_iterable(lists):
        if isinstance(team, dict) and isinstance(players := team.get("players"), list):
            logins = (each for each in players if isinstance(each, str) and each.isprintable())
            unknown = [login for login in logins if not find_account(login)]
            team["players"] = [each for each in players if each not in unknown]
            strangers += unknown
    return strangers
