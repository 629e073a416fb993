"""Sends a file of the data folder, once a route has decided that the caller may have it."""

import os
from pathlib import Path
from typing import BinaryIO, Self
from urllib.parse import quote

from flask import Response, request, send_file

from runtime.giving_way import give_way
from runtime.web.assets import YEAR_S
from runtime.web.parts import web_parts

BLOCKS_AT_A_GO = 8


def send_media(path: Path, mimetype: str) -> Response:
    """With SMENA_ACCEL_REDIRECT, nginx is told which file to send, and the server is free at once."""
    settings = web_parts().settings
    if not settings.accel_redirect:
        return send_politely(path, mimetype)
    location = f"{settings.accel_redirect.rstrip('/')}/{quote(path.relative_to(settings.data).as_posix())}"
    headers = {"X-Accel-Redirect": location, "Cache-Control": f"public, max-age={YEAR_S}"}
    return Response(mimetype=mimetype, headers=headers)


def send_politely(path: Path, mimetype: str, *, as_attachment: bool = False) -> Response:
    """However slow or fast the reader, it keeps neither the file open nor the games waiting."""
    request.environ["wsgi.file_wrapper"] = _Blocks
    return send_file(path, mimetype, as_attachment=as_attachment)


class _Blocks:
    """Opens the file anew for each read: Windows can neither replace nor delete a file while it is open."""

    def __init__(self, file: BinaryIO, block_bytes: int) -> None:
        self._read_bytes = block_bytes * BLOCKS_AT_A_GO
        with file:
            self._path, self._version, self._position = Path(file.name), _version(file), 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        size, _ = self._version
        if self._position >= size:
            raise StopIteration
        give_way()  # a fast reader never fills its socket, so nothing else would let the games in
        with self._path.open("rb", buffering=0) as file:
            if _version(file) != self._version:
                raise FileNotFoundError  # cuts the connection, so that nobody gets halves of two files
            file.seek(self._position)
            block = file.read(self._read_bytes)
        self._position += len(block)
        return block

    def seekable(self) -> bool:
        return True

    def seek(self, position: int) -> None:
        self._position = position

    def tell(self) -> int:
        return self._position


def _version(file: BinaryIO) -> tuple[int, int]:
    stat = os.fstat(file.fileno())
    return stat.st_size, stat.st_mtime_ns
