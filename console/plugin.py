"""What a game declares to the console."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Flask
from flask_admin import BaseView

from console.preparing.rehearsal.stage import Rehearsal
from models import Account


@dataclass(frozen=True, kw_only=True)
class ConsoleGame:
    kind: str
    views: Callable[[Flask], list[BaseView]]
    add_demo: Callable[[list[Account]], None] = lambda _players: None
    rehearsal: Rehearsal | None = None
