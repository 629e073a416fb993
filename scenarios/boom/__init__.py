"""Tik-Tak-Boom: up to four players answer in turn, each against their own clock."""

from scenarios.boom.scenario import Boom

__all__ = ["Boom"]
