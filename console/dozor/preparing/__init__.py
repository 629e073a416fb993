"""Tools for preparing a quest."""

from console.dozor.preparing.wiring import views

__all__ = ["views"]
