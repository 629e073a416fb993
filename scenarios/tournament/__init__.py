"""Tournaments: brackets for matches that are played elsewhere, reported by their sides and confirmed by staff."""

from scenarios.tournament.scenario import SIDES_TOLD_OF_A_REPORT, Tournament

__all__ = ["SIDES_TOLD_OF_A_REPORT", "Tournament"]
