from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from scenarios.commands import NO_NUL, Access, Body, Move, Name, Number
from scenarios.refusals import Text
from scenarios.tournament.setup import MOST_ENTRANTS, Link, RoomText

HIGHEST_SCORE = 1_000_000
REASON_LENGTH = 300
TEAM_NAME_LENGTH = 40

Points = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
Score = Annotated[list[Points], Field(max_length=MOST_ENTRANTS, description="In the order of the match's sides")]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, max_length=REASON_LENGTH, pattern=NO_NUL)]
Reason = Annotated[Remark, StringConstraints(min_length=1)]
Void = Annotated[list[Number], Field(max_length=2 * MOST_ENTRANTS, description="The played matches that this voids")]
TeamName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TEAM_NAME_LENGTH, pattern=r"^\P{Cc}*$")
]


def _with_reason(ruling: Text, reason: str) -> Text:
    return Text("%(ruling)s. Reason: %(reason)s", ruling=ruling, reason=reason) if reason else ruling


def _result(winner: str | None, score: list[int] | None = None) -> Text:
    if winner is None:
        return Text("nobody came")
    if score:
        return Text("“%(person)s” won, %(score)s", person=winner, score=":".join(map(str, score)))
    return Text("“%(person)s” won", person=winner)


class Join(Move):
    """Enter the tournament. Where teams play, give `team` to found one as its captain, or a team's `invitation`."""

    type: Literal["join"] = "join"
    team: TeamName | None = None
    invitation: Name | None = None


class Withdraw(Move):
    """Leave before the start. A captain takes the whole team out, or with `player` only that teammate."""

    type: Literal["withdraw"] = "withdraw"
    player: Name | None = None


class CheckIn(Move):
    """Say that you, or your team, have come."""

    type: Literal["check_in"] = "check_in"


class OpenCheckIn(Body):
    """Open the check-in now. Whoever has not checked in by the start is dropped."""

    access = Access.HOST
    type: Literal["open_check_in"] = "open_check_in"

    def describe(self) -> Text:
        return Text("Opened the check-in")


class MarkPresent(Body):
    """Check in an entrant who has come without a phone."""

    access = Access.REFEREE
    type: Literal["mark_present"] = "mark_present"
    entrant: Name

    def describe(self) -> Text:
        return Text("Checked in “%(person)s”", person=self.entrant)


class RemoveEntrant(Body):
    """Take an entrant off the list before the start."""

    access = Access.HOST
    type: Literal["remove_entrant"] = "remove_entrant"
    entrant: Name

    def describe(self) -> Text:
        return Text("Took “%(person)s” off the list of entrants", person=self.entrant)


class Seed(Body):
    """Move an entrant to this seed, in a tournament that is seeded by hand."""

    access = Access.HOST
    type: Literal["seed"] = "seed"
    entrant: Name
    seed: int = Field(ge=1, le=MOST_ENTRANTS)

    def describe(self) -> Text:
        return Text("Moved “%(person)s” to seed %(seed)s", person=self.entrant, seed=self.seed)


class SetRoom(Body):
    """Set the tournament's room (its host), or with `match` that match's own (its sides, or staff)."""

    access = Access.ANYONE
    type: Literal["set_room"] = "set_room"
    match: Number | None = None
    room_link: Link | None = None
    room_id: RoomText | None = None
    room_password: RoomText | None = None

    def describe(self) -> Text:
        return Text("Changed the tournament’s room") if self.match is None else Text("Changed a match’s room")


class AboutMatch(Body):
    access = Access.REFEREE
    match: Number
    sides: list[Name] | None = Field(
        None, max_length=MOST_ENTRANTS, description="If given, it is refused once a correction has changed the sides"
    )


class Report(AboutMatch, Move):
    """Say who won your match. The outcome is `reported`, `disputed` or `confirmed`."""

    access = Access.ANYONE
    type: Literal["report"] = "report"
    winner: Name
    score: Score | None = None


class ReportWithScreenshot(Report):
    """The server's own command, sent once it has stored the picture: a client never names a file."""

    screenshot: str


class Confirm(AboutMatch):
    """Make a result final, whether or not anyone reported it."""

    type: Literal["confirm"] = "confirm"
    winner: Name
    score: Score | None = None
    reason: Remark = ""

    def describe(self) -> Text:
        return _with_reason(Text("Confirmed a match: %(result)s", result=_result(self.winner, self.score)), self.reason)


class NoShow(AboutMatch):
    """Give the match to the side that came. With a null `winner`, nobody came."""

    type: Literal["no_show"] = "no_show"
    winner: Name | None
    reason: Remark = ""

    def describe(self) -> Text:
        return _with_reason(Text("Recorded a no-show: %(result)s", result=_result(self.winner)), self.reason)


class Correct(AboutMatch):
    """Change a confirmed result. A wrong `void` is refused, and `error.void` holds the right one."""

    type: Literal["correct"] = "correct"
    winner: Name | None = Field(description="Null: nobody came")
    score: Score | None = None
    reason: Reason
    void: Void = Field(default_factory=list)

    def describe(self) -> Text:
        return _with_reason(Text("Corrected a match: %(result)s", result=_result(self.winner, self.score)), self.reason)


class Disqualify(Body):
    """Make an entrant lose every match that they have left."""

    access = Access.REFEREE
    type: Literal["disqualify"] = "disqualify"
    entrant: Name
    reason: Reason

    def describe(self) -> Text:
        return _with_reason(Text("Disqualified “%(person)s”", person=self.entrant), self.reason)


class Reinstate(Body):
    """Undo a disqualification. `void` works as it does in `correct`."""

    access = Access.REFEREE
    type: Literal["reinstate"] = "reinstate"
    entrant: Name
    reason: Reason
    void: Void = Field(default_factory=list)

    def describe(self) -> Text:
        return _with_reason(Text("Reinstated “%(person)s”", person=self.entrant), self.reason)
