"""The knockout in storage."""

from runtime.kinds.knockout.file import (
    LONGEST_JOIN_S,
    LONGEST_PHASE_S,
    PRIZE_LENGTH,
    KnockoutFile,
    KnockoutSettings,
    Seconds,
)
from runtime.kinds.knockout.kind import KnockoutKind

__all__ = [
    "LONGEST_JOIN_S",
    "LONGEST_PHASE_S",
    "PRIZE_LENGTH",
    "KnockoutFile",
    "KnockoutKind",
    "KnockoutSettings",
    "Seconds",
]
