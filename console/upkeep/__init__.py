"""Backups, and the server's state."""

from console.upkeep.wiring import views

__all__ = ["views"]
