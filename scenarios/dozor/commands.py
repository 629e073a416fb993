from typing import Annotated, Literal

from pydantic import StringConstraints

from scenarios.commands import NO_NUL, Body, Move
from scenarios.dozor.quest import CODE_LENGTH, Team


class EnterCode(Move):
    """Send a code found at `point`. The outcome is `accepted`, `wrong` or `repeated`."""

    type: Literal["enter_code"] = "enter_code"
    point: int
    code: Annotated[str, StringConstraints(min_length=1, max_length=CODE_LENGTH, pattern=NO_NUL)]


class Arrive(Move):
    """End the team's transit to `point` early, in a quest that allows it."""

    type: Literal["arrive"] = "arrive"
    point: int


class PublishTeams(Body):
    """The server's own command: the teams' names or members were edited after the announcement."""

    teams: list[Team]
