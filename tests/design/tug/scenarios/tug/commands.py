from typing import Literal

from scenarios.commands import Body, Move, Name
from scenarios.personal import Impersonal, Personal
from scenarios.refusals import Text
from scenarios.wording import Action

PULLED_FOR = Action("tug.pulled_for", "Pulled for “%(team)s”")


class Pull(Move):
    """Pull for your team."""

    type: Literal["pull"] = "pull"
    cheer: Personal[Name] | None = None


class PullFor(Body):
    """Count a pull of a team that has no phone."""

    type: Literal["pull_for"] = "pull_for"
    team: Impersonal[Name]

    def describe(self) -> Text:
        return PULLED_FOR(team=self.team)
