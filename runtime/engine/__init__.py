"""The engine: a command's way, the journal and the scheduler."""

from runtime.engine.commits import Listener
from runtime.engine.engine import Engine

__all__ = ["Engine", "Listener"]
