"""The organisers' console, and the command line."""

from console.wiring import init_console
from runtime import moved

__all__ = ["init_console", "moved"]
