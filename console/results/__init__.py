"""The shift's standings, exports of results, and the projector's controls."""

from console.results.wiring import views

__all__ = ["views"]
