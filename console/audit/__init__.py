"""The audit log."""

from console.audit.wiring import views

__all__ = ["views"]
