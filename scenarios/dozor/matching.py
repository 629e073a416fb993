"""The released names of what is now in scenarios/matching.py."""

from scenarios.matching import fold, literal, number, reading

__all__ = ["fold", "literal", "number", "reading"]
