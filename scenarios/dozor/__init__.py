"""Dozor: teams walk from point to point and type the codes that they find."""

from scenarios.dozor.scenario import Dozor

__all__ = ["Dozor"]
