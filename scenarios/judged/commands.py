"""What judges and staff send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from scenarios.commands import NO_NUL, Access, Body, Name, Number, SideName
from scenarios.judged import actions
from scenarios.judged.contest import MOST_JUDGES, MOST_STATIONS
from scenarios.personal import Impersonal, Personal
from scenarios.refusals import Text

MOST_CELLS = 5000  # in one command
REASON_LENGTH = 200

Typed = Annotated[str, StringConstraints(max_length=40, pattern=NO_NUL)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=REASON_LENGTH, pattern=NO_NUL)]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    station: Number = Field(description="Its number, from 1")
    team: SideName = Field(description="A side's name, an act's title or a person's login")
    side: Number | None = Field(None, description="The side's `id` in a view. It outlasts a change of the name")
    value: Impersonal[Number | Annotated[float, Field(allow_inf_nan=False)] | Typed | None] = Field(
        description="A number, or a text such as `7,5` or `1:07.4`. Null clears the mark"
    )


class Marking(Body):
    reason: Personal[Reason] | None = Field(None, description="An organiser's. It makes the mark a correction")
    judge: int | None = Field(
        None, ge=1, le=MOST_JUDGES, description="For staff who type a paper sheet: the number of its judge"
    )
    run: Number | None = Field(None, description="The view's `run`. If given, a reset since then refuses the mark")

    def _with_reason(self, step: Text) -> Text:
        return actions.WITH_REASON(step=step, reason=self.reason) if self.reason else step


class Mark(Entry, Marking):
    """Give, change or clear one mark. Its outcome is `counted`, or for a mark that waited, `overruled` or `late`."""

    access = Access.ANYONE  # the rules know who judges what
    type: Literal["mark"] = "mark"
    seen: Number | None = Field(None, description="The cell's `revision` when the judge gave the mark")

    def describe(self) -> Text | None:
        """Only a correction: the rest are in their cells' histories."""
        if not self.reason:
            return None
        if self.value is None:
            return self._with_reason(actions.CLEARED(team=self.team, station=self.station))
        return self._with_reason(actions.MARKED(team=self.team, station=self.station, value=str(self.value)))


class MarkCells(Marking):
    """Many marks, all or none. A refusal lists the bad ones' indexes in `cells`, in the order of its `problems`."""

    access = Access.REFEREE
    type: Literal["mark_cells"] = "mark_cells"
    cells: list[Entry] = Field(min_length=1, max_length=MOST_CELLS)

    def describe(self) -> Text:
        return self._with_reason(actions.CELLS_MARKED(count=len(self.cells)))


class PublishContest(Body):
    """Carry the edits of the stations, the sides and the rules into the announced or running game."""

    type: Literal["publish"] = "publish"

    @property
    def needs_draft(self) -> bool:
        return True

    def describe(self) -> Text:
        return actions.PUBLISHED()


class AppointJudge(Body):
    """The server's own command: this account marks these stations from now on."""

    works_in_draft = True
    account: int
    name: Personal[Name]
    stations: list[int] = Field(min_length=1, max_length=MOST_STATIONS)


class DismissJudge(Body):
    """The server's own command."""

    works_in_draft = True
    account: int
