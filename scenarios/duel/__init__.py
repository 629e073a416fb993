"""The duel: five turns of guessing a number, where the closer guess wins the turn."""

from scenarios.duel.scenario import Duel

__all__ = ["Duel"]
