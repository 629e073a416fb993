"""The base of all commands, and the commands that every game has."""

from enum import Enum
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from scenarios.refusals import Text
from scenarios.state import Role, Status

NO_NUL = r"^[^\x00]*$"
MESSAGE_LENGTH = 1000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120, pattern=NO_NUL)]


class Access(Enum):
    """The roles that may send a command."""

    ANYONE = frozenset(Role)
    REFEREE = frozenset({Role.ORGANISER, Role.MODERATOR, Role.HOST})
    HOST = frozenset({Role.ORGANISER, Role.HOST})
    ORGANISER = frozenset({Role.ORGANISER})


class Body(BaseModel):
    """The fields of a command. Each subclass has a literal `type`, which names it on the wire."""

    model_config = ConfigDict(frozen=True, strict=True)

    access: ClassVar[Access] = Access.ORGANISER
    is_move: ClassVar[bool] = False

    def describe(self) -> Text | None:
        """The command's line in the audit log, when staff send it."""
        return None


class Move(Body):
    """A player's command. It is refused during a pause."""

    access = Access.ANYONE
    is_move = True


class SetStatus(Body):
    """Announce, start, finish or cancel the game. Going back from ACTIVE or later needs `reset`."""

    access = Access.HOST
    type: Literal["set_status"] = "set_status"
    status: Annotated[Status, Field(strict=False)]
    reset: bool = False

    @property
    def needs_draft(self) -> bool:
        """Whether it may copy the authored content into the journal."""
        return self.status is Status.WAITING_ACTIVE or (self.status is Status.ACTIVE and self.reset)


class Pause(Body):
    """Stop every clock of the game, or those of one team."""

    access = Access.HOST
    type: Literal["pause"] = "pause"
    team: Name | None = None


class Resume(Body):
    """End a pause. The clocks go on from where they stopped."""

    access = Access.HOST
    type: Literal["resume"] = "resume"
    team: Name | None = None


class SendMessage(Body):
    """Write to everyone, or to one team."""

    access = Access.HOST
    type: Literal["message"] = "message"
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MESSAGE_LENGTH, pattern=NO_NUL)
    ]
    team: Name | None = None


class ReturnTime(Body):
    """The server's own command: it has been away since `since`."""

    since: int


COMMON_COMMANDS: tuple[type[Body], ...] = (SetStatus, Pause, Resume, SendMessage)
