"""What ties each game to its file and its tables."""

from runtime.kinds.registry import KINDS

__all__ = ["KINDS"]
