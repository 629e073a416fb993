"""The knockout: one of a pair hides a 0 or a 1, the other guesses it, and the loser is out."""

from scenarios.knockout.scenario import Knockout

__all__ = ["Knockout"]
