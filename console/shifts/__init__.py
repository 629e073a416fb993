"""Camp shifts: the roster, login cards and erasure."""

from console.shifts.wiring import views

__all__ = ["views"]
