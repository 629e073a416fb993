"""The audit log's words for the commands that every game has."""

from scenarios.wording import Action, Phrase

TAKEN_BACK = Action("game.taken_back", "Took the game back to a draft")
ANNOUNCED = Action("game.announced", "Announced the game")
STARTED = Action("game.started", "Started the game")
FINISHED = Action("game.finished", "Finished the game")
CANCELLED = Action("game.cancelled", "Cancelled the game")
WITH_RESET = Phrase("game.with_reset", "%(step)s, with a reset")
PAUSED = Action("game.paused", "Paused the game")
TEAM_PAUSED = Action("game.team_paused", "Paused the team “%(team)s”")
RESUMED = Action("game.resumed", "Resumed the game")
TEAM_RESUMED = Action("game.team_resumed", "Resumed the team “%(team)s”")
WROTE_TO_ALL = Action("game.wrote_to_all", "Wrote to everyone: %(text)s")
WROTE_TO_TEAM = Action("game.wrote_to_team", "Wrote to the team “%(team)s”: %(text)s")
FROZEN = Action("game.frozen", "Froze the standings")
REVEALED = Action("game.revealed", "Revealed the standings")
REVEALED_IN_PART = Action("game.revealed_in_part", "Revealed the standings up to place %(place)s")
