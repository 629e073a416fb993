"""The JSON API under /api/v1. Importing a module adds its routes."""

from player.api import accounts, games, me, openapi
from player.api.routing import api

__all__ = ["accounts", "api", "games", "me", "openapi"]
