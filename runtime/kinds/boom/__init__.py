"""Tik-Tak-Boom in storage."""

from runtime.kinds.boom.kind import BoomKind, set_of

__all__ = ["BoomKind", "set_of"]
