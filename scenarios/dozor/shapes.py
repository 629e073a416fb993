"""The shapes of the game's views."""

from scenarios.contract import Json

Public = Json
Me = Json
Staff = Json
