"""Tournaments in storage."""

from runtime.kinds.tournament.kind import TournamentKind, looking_at, may_create

__all__ = ["TournamentKind", "looking_at", "may_create"]
