"""The duel in storage."""

from runtime.kinds.duel.kind import DuelKind

__all__ = ["DuelKind"]
