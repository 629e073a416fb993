"""The backup file: a ZIP of a manifest and a data folder whose database is SQLite, sealed if there is a passphrase."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cryptography.exceptions import InvalidTag
from pydantic import BaseModel, ValidationError

from runtime.backups import sealing
from runtime.file_system import flush
from runtime.settings import KEYS
from scenarios.refusals import Invalid, Refusal, Text

FORMAT = 1
MANIFEST = "smena-backup.json"
MANIFEST_BYTES = 4096
DATABASE = "smena.db"
KEY_FILES = tuple(f"{name}.key" for name in KEYS)
FOLDERS = ("media", "Video")
METHODS = (ZIP_STORED, ZIP_DEFLATED)
BLOCK_BYTES = 1024 * 1024
FLUSH_EVERY_BYTES = 2 * BLOCK_BYTES  # a game's commit waits for whatever the disk is flushing

# The first header of a ZIP has its name at byte 30, so even a file that was cut short can be recognised.
_PLAIN_START = re.compile(rb"PK\x03\x04.{26}" + re.escape(MANIFEST.encode()), re.DOTALL)
_PART = r"(?![. ]+(/|\Z))[^/\\:\x00-\x1f\ud800-\udfff]+"
_MEDIA_NAME = re.compile(rf"({'|'.join(FOLDERS)})(/{_PART})+")

Progress = Callable[[int], None]  # told of each further run of bytes


class _Versioned(BaseModel):
    format: int = FORMAT


class Manifest(_Versioned):
    made_at: int
    files: int


def may_hold(name: str) -> bool:
    """No name can lead out of the data folder, on any system."""
    return name in (DATABASE, *KEY_FILES) or bool(_MEDIA_NAME.fullmatch(name))


def is_sealed(path: Path) -> bool:
    return _start(path).startswith(sealing.FAMILY)


def is_backup(path: Path) -> bool:
    return is_sealed(path) or bool(_PLAIN_START.match(_start(path)))


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(64)


def newer() -> Refusal:
    return Invalid("newer_backup", Text("This backup was made by a newer Smena. Install that version."))


def damaged() -> Refusal:
    return Invalid("damaged_backup", Text("This backup is damaged or incomplete. Copy it again, or take another one."))


def private(name: str, flags: int) -> int:
    """An opener for files that only their owner may read."""
    return os.open(name, flags, 0o600)


def write(path: Path, sources: Mapping[str, Path], made_at: int, passphrase: str | None, progress: Progress) -> None:
    with open(path, "wb", opener=private) as file:
        flushed = 0

        def advance(size: int) -> None:
            nonlocal flushed
            if file.tell() - flushed >= FLUSH_EVERY_BYTES:
                flush(file)
                flushed = file.tell()
            progress(size)

        sealer = sealing.Sealer(file, passphrase) if passphrase else None
        with ZipFile(sealer or file, "w") as archive:
            archive.writestr(MANIFEST, Manifest(made_at=made_at, files=len(sources)).model_dump_json())
            for name, source in sources.items():
                entry = ZipInfo.from_file(source, name, strict_timestamps=False)
                entry.compress_type = ZIP_DEFLATED if name == DATABASE else ZIP_STORED  # media is compressed already
                with source.open("rb") as content, archive.open(entry, "w") as packed:
                    _copy(content, packed, advance)
        if sealer:
            sealer.finish()
        flush(file)


class Archive:
    """A backup that is open for reading."""

    def __init__(self, packed: ZipFile) -> None:
        self._packed = packed
        if any(entry.header_offset < 0 or entry.compress_type not in METHODS for entry in packed.infolist()):
            raise damaged()
        with packed.open(MANIFEST) as file:
            manifest = file.read(MANIFEST_BYTES)
        if _Versioned.model_validate_json(manifest).format > FORMAT:
            raise newer()
        self.manifest = Manifest.model_validate_json(manifest)
        self._entries = {entry.filename: entry for entry in packed.infolist() if entry.filename != MANIFEST}
        names = self._entries.keys()
        if len(names) != self.manifest.files or DATABASE not in names or not all(map(may_hold, names)):
            raise damaged()
        self.size = sum(entry.file_size for entry in self._entries.values())

    def unpack(self, folder: Path, progress: Progress) -> None:
        """Checks each file against its checksum."""
        for name, entry in self._entries.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with self._packed.open(entry) as content, open(folder / name, "wb", opener=private) as file:
                _copy(content, file, progress)
                flush(file)


@contextmanager
def opened(path: Path, passphrase: str | None) -> Iterator[Archive]:
    if not is_backup(path):
        raise Invalid("not_a_backup", Text("%(path)s is not a backup of Smena.", path=path))
    with path.open("rb") as file:
        try:
            with ZipFile(_unsealed(file, passphrase) if is_sealed(path) else file) as packed:
                yield Archive(packed)
        # A flipped bit in a header can make zipfile ask for a password, which is its RuntimeError.
        except (BadZipFile, EOFError, InvalidTag, KeyError, RuntimeError, UnicodeError, ValidationError, zlib.error):
            raise damaged() from None


def _unsealed(file: IO[bytes], passphrase: str | None) -> IO[bytes]:
    if not sealing.MAGIC.startswith(file.read(len(sealing.MAGIC))):
        raise newer()
    if not passphrase:
        text = Text("This backup is encrypted. Add --passphrase-stdin and type its passphrase.")
        raise Invalid("passphrase_needed", text)
    return io.BufferedReader(sealing.Unsealer(file, passphrase), sealing.CHUNK_BYTES)


def _copy(source: IO[bytes], target: IO[bytes], progress: Progress) -> None:
    while block := source.read(BLOCK_BYTES):
        target.write(block)
        progress(len(block))
