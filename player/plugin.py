"""What a game declares to the players' side."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Flask


@dataclass(frozen=True, kw_only=True)
class PlayerGame:
    kind: str
    init_game: Callable[[Flask], None] = lambda _app: None  # adds the game's own pages and routes
