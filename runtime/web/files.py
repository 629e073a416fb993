"""Sends a file of the data folder, once a route has decided that the caller may have it."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from flask import Response, send_file
from werkzeug.wsgi import ClosingIterator

from runtime.web.assets import YEAR_S
from runtime.web.parts import web_parts

BLOCKS_AT_A_GO = 16


def send_media(path: Path, mimetype: str) -> Response:
    """With SMENA_ACCEL_REDIRECT, nginx is told which file to send, and the server is free at once."""
    settings = web_parts().settings
    if not settings.accel_redirect:
        return send_politely(path, mimetype)
    location = f"{settings.accel_redirect.rstrip('/')}/{quote(path.relative_to(settings.data).as_posix())}"
    headers = {"X-Accel-Redirect": location, "Cache-Control": f"public, max-age={YEAR_S}"}
    return Response(mimetype=mimetype, headers=headers)


def send_politely(path: Path, mimetype: str, *, as_attachment: bool = False) -> Response:
    """A fast reader never fills its socket, so a long file would keep every game waiting until its end."""
    response = send_file(path, mimetype, as_attachment=as_attachment)
    blocks: Iterable[bytes] = response.response  # type: ignore[assignment]
    response.response = ClosingIterator(_taking_turns(blocks), getattr(blocks, "close", None))
    return response


def _taking_turns(blocks: Iterable[bytes]) -> Iterator[bytes]:
    for number, block in enumerate(blocks, start=1):
        yield block
        if number % BLOCKS_AT_A_GO == 0:
            time.sleep(0)
