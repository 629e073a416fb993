"""The commands with which staff enter entrants, rename them and let them back."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from scenarios.commands import NO_NUL, Access, Body, Name, SideName
from scenarios.personal import Personal, PersonalName, QuotedName
from scenarios.refusals import Text
from scenarios.tournament import actions
from scenarios.tournament.listed import Listed

MOST_PLAYERS = 1000  # of one entrant
PASTED_LENGTH = 60_000

Players = Annotated[
    list[QuotedName[Name]] | None,
    Field(max_length=MOST_PLAYERS, description="Logins. Left out: the shift's team or roster player so called, if any"),
]
Pasted = Annotated[str, StringConstraints(max_length=PASTED_LENGTH, pattern=NO_NUL)]


class Adding(Body):
    access = Access.REFEREE
    works_in_draft = True


class AddEntrant(Adding):
    """Enter a name, which needs no account. After the start it takes a bye, or joins a Swiss at its next round."""

    type: Literal["add_entrant"] = "add_entrant"
    name: PersonalName[Name]
    players: Players = None

    def describe(self) -> Text:
        return actions.ENTRANT_ADDED(person=self.name)


class AddEntrants(Adding):
    """Enter many before the start. Repeats are left out, and then the outcome is `repeats` instead of `added`."""

    type: Literal["add_entrants"] = "add_entrants"
    pasted: Personal[Pasted] = Field("", description="Names as they were pasted, one in a line")
    players: Annotated[Players, Field(description="Logins, each of which is an entrant")] = None
    shift_teams: bool = False

    def describe(self) -> Text:
        return actions.ENTRANTS_ADDED()


class Enter(Adding):
    """The server's own command, into which it turns the two above once it has looked their names up."""

    entrants: list[Listed]
    skips_repeats: bool = False
    drafted: list[Listed] = Field(default_factory=list)  # whom a draft already lists


class SeatTeamCards(Body):
    """The server's own command: a team of the shift got its counsellor's card after it was entered."""

    cards: dict[int, int]  # the card's account, by team


class RenameEntrant(Body):
    """Mend the name of a team, or one that was typed. It works after the finish too."""

    access = Access.REFEREE
    type: Literal["rename_entrant"] = "rename_entrant"
    entrant: SideName
    name: PersonalName[Name]

    def describe(self) -> Text:
        return actions.ENTRANT_RENAMED(entrant=self.entrant, name=self.name)


class LetEntrantBack(Body):
    """Let an entrant who was removed with `keep_out` join again."""

    access = Access.HOST
    type: Literal["let_back"] = "let_back"
    entrant: SideName

    def describe(self) -> Text:
        return actions.LET_BACK(person=self.entrant)
