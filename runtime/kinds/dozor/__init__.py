"""Dozor in storage."""

from runtime.kinds.dozor.kind import DozorKind, publish_rosters

__all__ = ["DozorKind", "publish_rosters"]
