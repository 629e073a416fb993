"""Keeps what an import has shown until the organiser confirms it, so that exactly that is stored."""

import json
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from runtime import file_system
from runtime.giving_way import give_way
from runtime.offload import offload
from runtime.services import services
from runtime.settings import write_durably
from scenarios.refusals import Invalid, NotFound, Text

KEPT_S = 24 * 3600
FAMILY_DIGITS = 16  # a file and the previews made of it have tokens that begin alike


def keep(content: bytes, made_of: str = "") -> str:
    """Returns the token that fetches it. It is discarded together with the token that it is `made_of`."""
    folder = _folder()
    folder.mkdir(exist_ok=True)
    for path in folder.iterdir():
        if path.stat().st_mtime < time.time() - KEPT_S:
            file_system.remove(path)
    token = (made_of[:FAMILY_DIGITS] + secrets.token_hex(16))[:32]
    offload(write_durably, folder / token, content)
    return token


def fetch(token: str) -> bytes:
    return _path(token).read_bytes()


def fetch_list(token: str) -> list[Any]:
    """A JSON list as `json.dumps` writes it. Item by item, since it may run to megabytes."""
    text, decoder = fetch(token).decode(), json.JSONDecoder()
    if not text.startswith("["):  # another import's
        raise Invalid("invalid", Text("The preview’s form is damaged. Read the file again."))
    items, at = [], len("[")
    while at < len(text) - len("]"):
        give_way()
        item, end = decoder.raw_decode(text, at)
        items.append(item)
        at = end + len(", ")
    return items


def discard(token: str) -> None:
    """Call it inside the transaction that stores the content: a double click then stores it once."""
    for path in list(_path(token).parent.glob(f"{token[:FAMILY_DIGITS]}*")):
        file_system.remove(path)


def discard_all() -> None:
    """A preview that was never confirmed may hold a roster's names."""
    with suppress(OSError):
        file_system.remove(_folder())


def _path(token: str) -> Path:
    if not re.fullmatch("[0-9a-f]{32}", token) or not (path := _folder() / token).is_file():
        raise NotFound("preview_gone", Text("This preview is already saved, or too old. Read the file again."))
    return path


def _folder() -> Path:
    return services().settings.previews
