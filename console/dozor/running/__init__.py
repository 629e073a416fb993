"""Staff's tools for a running quest."""

from console.dozor.running.wiring import views

__all__ = ["views"]
