"""The base of all commands, and the commands that every game has."""

from enum import Enum
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from scenarios import actions
from scenarios.legible import LEGIBLE
from scenarios.personal import Impersonal, Personal, QuotedName
from scenarios.refusals import Text
from scenarios.state import Role, Status

NO_NUL = r"^[^\x00]*$"
NO_CONTROLS = r"^[^\x00-\x1f\x7f-\x9f]*$"
NAME_LENGTH = 120
MESSAGE_LENGTH = 1000
LARGEST_NUMBER = 2**31 - 1  # PostgreSQL's integer
LAST_INSTANT = 2**53 - 1  # JavaScript's last exact integer

Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Instant = Annotated[int, Field(ge=0, le=LAST_INSTANT)]
_AnyName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH, pattern=NO_NUL)
]
Name = Annotated[_AnyName, LEGIBLE]
SideName = QuotedName[_AnyName]  # as it was stored, whatever is in it
MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MESSAGE_LENGTH, pattern=NO_NUL)
]
PlanDigest = Annotated[
    Impersonal[Annotated[str, StringConstraints(max_length=64, pattern=NO_NUL)] | None],
    Field(description="The `plan` of the refusal `plan_changed` that was agreed to, or an empty text at first"),
]


class Access(Enum):
    """The roles that may send a command."""

    ANYONE = frozenset(Role)
    REFEREE = frozenset({Role.ORGANISER, Role.MODERATOR, Role.HOST})
    HOST = frozenset({Role.ORGANISER, Role.HOST})
    ORGANISER = frozenset({Role.ORGANISER})


class Body(BaseModel):
    """The fields of a command. Each subclass has a literal `type`, which names it on the wire."""

    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)

    access: ClassVar[Access] = Access.ORGANISER
    works_in_draft: ClassVar[bool] = False

    @property
    def needs_draft(self) -> bool:
        """Whether it may copy the authored content into the journal."""
        return False

    def describe(self) -> Text | None:
        """The command's line in the audit log: an `Action`. A personal field goes into it under the field's name."""
        return None


class Move(Body):
    """A player's command. It is refused during a pause."""

    access = Access.ANYONE
    run: Number | None = Field(None, description="The view's `run`. If given, a reset since then refuses the move")


class SetStatus(Body):
    """Announce, start, finish or cancel the game. Going back from ACTIVE or later needs `reset`."""

    access = Access.HOST
    type: Literal["set_status"] = "set_status"
    status: Annotated[Status, Field(strict=False)]
    reset: bool = False
    plan: PlanDigest = None

    @property
    def needs_draft(self) -> bool:
        return self.status is Status.WAITING_ACTIVE or (self.status is Status.ACTIVE and self.reset)

    def describe(self) -> Text:
        step = {
            Status.DEVELOP: actions.TAKEN_BACK(),
            Status.WAITING_ACTIVE: actions.ANNOUNCED(),
            Status.ACTIVE: actions.STARTED(),
            Status.FINISHED: actions.FINISHED(),
            Status.CANCELLED: actions.CANCELLED(),
        }[self.status]
        return actions.WITH_RESET(step=step) if self.reset else step


class Pause(Body):
    """Stop every clock of the game, or those of one team."""

    access = Access.HOST
    type: Literal["pause"] = "pause"
    team: SideName | None = None

    def describe(self) -> Text:
        return actions.TEAM_PAUSED(team=self.team) if self.team else actions.PAUSED()


class Resume(Body):
    """End a pause. The clocks go on from where they stopped."""

    access = Access.HOST
    type: Literal["resume"] = "resume"
    team: SideName | None = None

    def describe(self) -> Text:
        return actions.TEAM_RESUMED(team=self.team) if self.team else actions.RESUMED()


class SendMessage(Body):
    """Write to everyone, or to one team."""

    access = Access.HOST
    type: Literal["message"] = "message"
    text: Personal[MessageText]
    team: SideName | None = None

    def describe(self) -> Text:
        if self.team:
            return actions.WROTE_TO_TEAM(team=self.team, text=self.text)
        return actions.WROTE_TO_ALL(text=self.text)


class FreezeStandings(Body):
    """Keep the standings from everyone but staff, even after the finish, until `reveal`."""

    type: Literal["freeze"] = "freeze"

    def describe(self) -> Text:
        return actions.FROZEN()


class RevealStandings(Body):
    """End a freeze. With `from_place`, show only that place and those below it, in a finished game."""

    type: Literal["reveal"] = "reveal"
    from_place: int | None = Field(None, ge=1, le=1_000_000)

    def describe(self) -> Text:
        if self.from_place:
            return actions.REVEALED_IN_PART(place=self.from_place)
        return actions.REVEALED()


class ReturnTime(Body):
    """The server's own command: it has been away since `since`."""

    since: int


COMMON_COMMANDS: tuple[type[Body], ...] = (SetStatus, Pause, Resume, SendMessage, FreezeStandings, RevealStandings)
