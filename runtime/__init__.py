"""What runs any scenario: the engine, its storage, accounts and the server."""

from runtime import moved

__all__ = ["moved"]
