"""Encrypts a file of any size with a passphrase, in chunks that are each authenticated.

    magic | salt | check | chunk | chunk | … | last chunk

scrypt turns the passphrase and the salt into an AES-256-GCM key and the check, which tells a wrong passphrase from a
damaged file. A chunk's nonce is its number and whether it is the last (the STREAM construction), so none can be moved,
dropped or cut off unnoticed. The last chunk is the only short one.
"""

import hmac
import io
import secrets
import unicodedata
from typing import IO, Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from scenarios.refusals import Invalid, Text

FAMILY = b"Smena sealed backup "
MAGIC = FAMILY + b"1\n"
SALT_BYTES = 16
KEY_BYTES = 32
HEADER_BYTES = len(MAGIC) + SALT_BYTES + KEY_BYTES
CHUNK_BYTES = 64 * 1024
TAG_BYTES = 16
SEALED_CHUNK_BYTES = CHUNK_BYTES + TAG_BYTES


def _derive(passphrase: str, salt: bytes) -> tuple[AESGCM, bytes]:
    # “й” is one character or two, depending on where it was typed.
    secret = unicodedata.normalize("NFC", passphrase).encode(errors="surrogateescape")
    derived = Scrypt(salt, length=2 * KEY_BYTES, n=2**17, r=8, p=1).derive(secret)
    return AESGCM(derived[:KEY_BYTES]), derived[KEY_BYTES:]


def _nonce(number: int, last: bool) -> bytes:
    return number.to_bytes(11) + bytes([last])


class Sealer(io.RawIOBase):
    """What is written here reaches `file` encrypted. Only `finish` makes it readable."""

    def __init__(self, file: IO[bytes], passphrase: str) -> None:
        salt = secrets.token_bytes(SALT_BYTES)
        self._cipher, check = _derive(passphrase, salt)
        self._file = file
        self._waiting = bytearray()
        self._number = 0
        file.write(MAGIC + salt + check)

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self._waiting += content
        while len(self._waiting) >= CHUNK_BYTES:
            self._write_chunk(last=False)
        return len(content)

    def finish(self) -> None:
        self._write_chunk(last=True)

    def _write_chunk(self, *, last: bool) -> None:
        self._file.write(self._cipher.encrypt(_nonce(self._number, last), self._waiting[:CHUNK_BYTES], None))
        del self._waiting[:CHUNK_BYTES]
        self._number += 1


class Unsealer(io.RawIOBase):
    """Reads any part of a sealed file. Raises InvalidTag at a chunk that is not as it was written."""

    def __init__(self, file: IO[bytes], passphrase: str) -> None:
        self._last, rest = divmod(file.seek(0, io.SEEK_END) - HEADER_BYTES, SEALED_CHUNK_BYTES)
        if self._last < 0:
            raise EOFError
        file.seek(len(MAGIC))
        self._cipher, check = _derive(passphrase, file.read(SALT_BYTES))
        if not hmac.compare_digest(check, file.read(KEY_BYTES)):
            raise Invalid("wrong_passphrase", Text("The passphrase is wrong. Check the keyboard’s language."))
        self._file = file
        self._size = self._last * CHUNK_BYTES + rest - TAG_BYTES
        self._position = 0
        self._chunk(self._last)  # a file that was cut short fails at once

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        number, start = divmod(self._position, CHUNK_BYTES)
        part = self._chunk(number)[start : start + len(buffer)]
        buffer[: len(part)] = part
        self._position += len(part)
        return len(part)

    def _chunk(self, number: int) -> bytes:
        self._file.seek(HEADER_BYTES + number * SEALED_CHUNK_BYTES)
        return self._cipher.decrypt(_nonce(number, number == self._last), self._file.read(SEALED_CHUNK_BYTES), None)
