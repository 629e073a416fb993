"""The only package that knows eventlet, so that another server can take its place."""

from runtime.server.serving import (
    ASYNC_MODE,
    BACKLOG,
    DATABASE_SILENCE_S,
    IDLE_CONNECTION_S,
    MOST_CONNECTIONS,
    THREAD_NICENESS,
    catch_signals,
    listen,
    patch,
    serve,
)

__all__ = [
    "ASYNC_MODE",
    "BACKLOG",
    "DATABASE_SILENCE_S",
    "IDLE_CONNECTION_S",
    "MOST_CONNECTIONS",
    "THREAD_NICENESS",
    "catch_signals",
    "listen",
    "patch",
    "serve",
]
