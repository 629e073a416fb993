"""A kind of file that `smena check` reads."""

from collections.abc import Callable
from typing import NamedTuple

from console.importing.reading import Reader
from scenarios.contract import Json


class Subject(NamedTuple):
    read: Reader
    summary: Callable[[Json], str]  # one item in one line
