"""What helps to prepare any game: game files, copies and rehearsals."""

from console.preparing.wiring import views

__all__ = ["views"]
