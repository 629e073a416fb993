"""Spaces out requests that a whole camp sends at the same word, so that the games' commands get in between them."""

import time
from collections.abc import Callable, Collection, Iterable
from typing import Any

GAP_S = 0.008
LONGEST_WAIT_S = 10


class Turnstile:
    """It stands before Flask, whose own work on 150 requests would already be a stall. A lone request does not wait."""

    def __init__(self, app: Callable[..., Iterable[bytes]], paths: Collection[str]) -> None:
        self._app = app
        self._paths = paths
        self._free_at = 0.0

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST" and environ.get("PATH_INFO") in self._paths:
            now = time.monotonic()
            wait_s = min(max(self._free_at - now, 0), LONGEST_WAIT_S)
            self._free_at = now + wait_s + GAP_S
            if wait_s:
                time.sleep(wait_s)
        return self._app(environ, start_response)
