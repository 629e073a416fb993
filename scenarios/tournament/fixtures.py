"""The draw that starts a tournament."""

from collections.abc import Sequence

from scenarios.tournament.formats.registry import FORMATS
from scenarios.tournament.formats.sheet import BYE, Bracket, Feed, Fixture, Sheet, Source, Stage
from scenarios.tournament.setup import Setup

__all__ = ["BYE", "Bracket", "Feed", "Fixture", "Source", "Stage", "draw"]


def draw(setup: Setup, seeds: Sequence[int]) -> list[Fixture]:
    """The first stage. `seeds` holds the seats, best first."""
    sheet = Sheet()
    FORMATS[setup.format].draw(sheet, seeds, setup)
    return sheet.fixtures
