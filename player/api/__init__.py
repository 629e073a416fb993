"""The JSON API under /api/v1. Importing a module adds its routes."""

from player.api import accounts, games, openapi
from player.api.routing import api

__all__ = ["accounts", "api", "games", "openapi"]
