"""What a game declares to the console."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from flask import Flask
from flask_admin import BaseView
from peewee import ModelSelect

from console.guide.topic import Topic
from console.importing.subjects import Subject
from console.preparing.rehearsal.hook import Rehearsal
from console.questions.uses import SetUse
from models import Account, Game
from scenarios.refusals import Text
from scenarios.state import Actor


class Notice(NamedTuple):
    """Work that waits for staff, on the console's first page."""

    text: Text
    url: str


@dataclass(frozen=True, kw_only=True)
class ConsoleGame:
    kind: str
    views: Callable[[Flask], list[BaseView]]
    about: Text | None = None  # what it is for, in a line that helps an organiser to choose it
    add_demo: Callable[[list[Account]], None] = lambda _players: None
    # Why a game of the demo must stay for the sake of these real players, if it must.
    owed: Callable[[Game, "ModelSelect[Account]"], Text | None] = lambda _game, _players: None
    rehearsal: Rehearsal | None = None
    checks: Mapping[str, Subject] = field(default_factory=dict)  # the files that `smena check` reads, by name
    notices: Callable[[Actor], Iterable[Notice]] = lambda _actor: ()
    question_sets: SetUse | None = None  # with it, the question bank is in the menu while the game is on
    first_step: Text | None = None  # with it, this is the game that a new organiser is led to write
    guide: tuple[Topic, ...] = ()  # its pages of the organiser's guide
    listed_at: str | None = None  # the endpoint that lists its games, for a kind with no editor
