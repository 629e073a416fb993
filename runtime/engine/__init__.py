"""The engine: a command's way, the journal and the scheduler."""

from runtime.engine.engine import Engine, Listener

__all__ = ["Engine", "Listener"]
