"""The file itself: whatever is done to it, it gives back exactly what was put in, or is refused."""

import io
from itertools import pairwise
from random import Random
from zipfile import ZipFile

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from runtime.backups import archive, sealing
from runtime.backups.sealing import CHUNK_BYTES, HEADER_BYTES, SEALED_CHUNK_BYTES, Sealer, Unsealer
from scenarios.refusals import Refusal

FILES = {"smena.db": b"rows " * 40, "secret.key": b"key", "Video/Видео 1.mp4": b"frames"}


@pytest.fixture(autouse=True)
def quick_keys(monkeypatch):
    monkeypatch.setattr(sealing, "Scrypt", lambda salt, length, **_: Scrypt(salt, length, n=2, r=1, p=1))


def sealed(content, passphrase="ёлка"):
    file = io.BytesIO()
    sealer = Sealer(file, passphrase)
    sealer.write(content)
    sealer.finish()
    return file.getvalue()


def unsealed(content, passphrase="ёлка"):
    return Unsealer(io.BytesIO(content), passphrase).readall()


def packed(tmp_path, passphrase):
    sources = {name: tmp_path / str(number) for number, name in enumerate(FILES)}
    for name, path in sources.items():
        path.write_bytes(FILES[name])
    archive.write(tmp_path / "backup", sources, 0, passphrase, lambda _: None)
    return (tmp_path / "backup").read_bytes()


def unpacked(tmp_path, content, passphrase=None):
    """The files, or the refusal's code."""
    (tmp_path / "given").write_bytes(content)
    folder = tmp_path / "out"
    try:
        with archive.opened(tmp_path / "given", passphrase) as backup:
            backup.unpack(folder, lambda _: None)
    except Refusal as refusal:
        return refusal.code
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("size", [0, 1, CHUNK_BYTES - 1, CHUNK_BYTES, CHUNK_BYTES + 1, 3 * CHUNK_BYTES])
def test_any_length_comes_back(size):
    content = Random(size).randbytes(size)
    assert unsealed(sealed(content)) == content


def test_a_letter_with_a_mark_may_be_typed_either_way():
    assert unsealed(sealed(b"x", "\u0439"), "\u0438\u0306") == b"x"


def test_chunks_cannot_be_moved_dropped_or_cut_off():
    file = sealed(bytes(2 * CHUNK_BYTES + 5))
    header = file[:HEADER_BYTES]
    first, second, last = (
        file[at : at + SEALED_CHUNK_BYTES] for at in range(HEADER_BYTES, len(file), SEALED_CHUNK_BYTES)
    )
    assert first[:100] != second[:100]
    for chunks in ([second, first, last], [first, last], [first, second], [first, second, last, last], []):
        with pytest.raises(InvalidTag):
            unsealed(b"".join([header, *chunks]))


@pytest.mark.parametrize("passphrase", [None, "ёлка"])
def test_a_flipped_bit_anywhere_is_refused_or_harmless(tmp_path, passphrase, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    whole = packed(tmp_path, passphrase)
    assert unpacked(tmp_path, whole, passphrase) == FILES
    for at in range(len(whole)):
        for bit in (1, 4, 8, 128):
            found = unpacked(tmp_path, whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :], passphrase)
            assert isinstance(found, str) or (found == FILES and not passphrase), at


@pytest.mark.parametrize("passphrase", [None, "ёлка"])
def test_a_file_cut_at_any_length_is_refused(tmp_path, passphrase):
    whole = packed(tmp_path, passphrase)
    codes = [unpacked(tmp_path, whole[:length], passphrase) for length in range(len(whole))]
    assert set(codes[:50]) == {"not_a_backup", "damaged_backup"}
    assert set(codes[50:]) == {"damaged_backup"}


@pytest.mark.parametrize("name", ["../x", "/x", "media/../../x", "media/..\\x", "media/C:x", "media//x", "app.py"])
def test_no_name_leads_out_of_the_folder(tmp_path, name):
    file = io.BytesIO()
    with ZipFile(file, "w") as zipped:
        zipped.writestr(archive.MANIFEST, '{"made_at": 0, "files": 2}')
        zipped.writestr(archive.DATABASE, "")
        zipped.writestr(name, "")
    assert unpacked(tmp_path, file.getvalue()) == "damaged_backup"
    assert not (tmp_path / "out").exists()


def test_a_later_format_is_named_as_such(tmp_path):
    file = io.BytesIO()
    with ZipFile(file, "w") as zipped:
        zipped.writestr(archive.MANIFEST, '{"format": 2}')
    assert unpacked(tmp_path, file.getvalue()) == "newer_backup"
    assert unpacked(tmp_path, sealing.FAMILY + b"2\n" + bytes(100), "ёлка") == "newer_backup"


@pytest.mark.parametrize("passphrase", [None, "ёлка"])
def test_a_large_file_reaches_the_disk_a_little_at_a_time(tmp_path, passphrase, monkeypatch):
    (video := tmp_path / "video").write_bytes(bytes(3 * archive.FLUSH_EVERY_BYTES))
    flushed = [0]
    monkeypatch.setattr(archive, "flush", lambda file: flushed.append(file.tell()))
    archive.write(tmp_path / "backup", {"Video/1.mp4": video}, 0, passphrase, lambda _: None)
    assert flushed[-1] == (tmp_path / "backup").stat().st_size
    assert max(b - a for a, b in pairwise(flushed)) <= archive.FLUSH_EVERY_BYTES + archive.BLOCK_BYTES
