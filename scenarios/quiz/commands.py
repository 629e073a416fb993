"""What the sides, the host and the judges send. `question` is a number from 1, through the whole quiz."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from scenarios.commands import NO_NUL, Access, Body, Move, Number, SideName
from scenarios.legible import LEGIBLE
from scenarios.personal import Impersonal, Personal, PersonalName
from scenarios.questions import ANSWER_LENGTH, LARGEST_VALUE, MOST_ANSWERS
from scenarios.quiz.content import Team
from scenarios.refusals import Text
from scenarios.state import MOST_TEAMS
from scenarios.wording import Action

GUEST_NAME_LENGTH = 30

ASKED = Action("quiz.asked", "Asked question %(number)s")
CLOSED = Action("quiz.closed", "Closed question %(number)s")
ANSWER_SHOWN = Action("quiz.answer_shown", "Showed the answer to question %(number)s")
TABLE_SHOWN = Action("quiz.table_shown", "Showed the table")
WENT_ON = Action("quiz.went_on", "Went on to the next step of the quiz")
AUTOPLAY_ON = Action("quiz.autoplay_on", "Let the quiz run by itself")
AUTOPLAY_OFF = Action("quiz.autoplay_off", "Took over the pace of the quiz")
ACCEPTED = Action("quiz.accepted", "Accepted “%(text)s” for question %(number)s")
REJECTED = Action("quiz.rejected", "Rejected “%(text)s” for question %(number)s")
MARKED_RIGHT = Action("quiz.marked_right", "Marked question %(number)s as right for “%(team)s”")
MARKED_WRONG = Action("quiz.marked_wrong", "Marked question %(number)s as wrong for “%(team)s”")
MARKED_VALUE = Action("quiz.marked_value", "Entered %(value)s as the answer of “%(team)s” to question %(number)s")
MARK_CLEARED = Action("quiz.mark_cleared", "Cleared the mark of “%(team)s” for question %(number)s")
MARKED_MANY = Action("quiz.marked_many", "Marked paper answers: %(count)s")
WITHDRAWN = Action("quiz.withdrawn", "Withdrew question %(number)s")
RESTORED = Action("quiz.restored", "Brought back question %(number)s")
KEY_CORRECTED = Action("quiz.key_corrected", "Changed the right answer to question %(number)s")
GUEST_RENAMED = Action("quiz.guest_renamed", "Renamed the guest “%(team)s” to “%(name)s”")
GUEST_REMOVED = Action("quiz.guest_removed", "Removed “%(team)s” from the quiz")
PUBLISHED = Action("quiz.published", "Carried the edits into the quiz")

TypedText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=ANSWER_LENGTH, pattern=NO_NUL), LEGIBLE
]
GuestName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=GUEST_NAME_LENGTH, pattern=NO_NUL), LEGIBLE
]
Value = Annotated[float, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE, allow_inf_nan=False)]


class JoinQuiz(Body):
    """Play on your own: in a quiz with no teams, or one that takes guests. Latecomers may join, also in a pause."""

    access = Access.ANYONE
    type: Literal["join"] = "join"


class AnswerQuestion(Move):
    """Answer for your side, with the one field that suits the question. The reply never says whether it is right."""

    type: Literal["answer"] = "answer"
    question: Number
    answer: Number | None = Field(None, description="For `choice`: an index, from 0")
    answers: list[Number] | None = Field(None, max_length=MOST_ANSWERS, description="For `several`: indexes")
    text: Personal[TypedText] | None = Field(None, description="For `typed`")
    value: Value | None = Field(None, description="For `number`")


class NextStep(Body):
    """The host's one button: do what `staff.next` names. It does nothing if the quiz has moved on since `step`."""

    access = Access.HOST
    type: Literal["next"] = "next"
    step: Number = Field(description="`public.step` as the host saw it")
    if_judged: bool = Field(False, description="Refuse with `unjudged_answers` while `staff.next.unjudged` is not 0")

    def describe(self) -> Text:
        return WENT_ON()


class AskQuestion(Body):
    """Show the next question, and start its clock."""

    access = Access.HOST
    type: Literal["ask"] = "ask"
    question: Number

    def describe(self) -> Text:
        return ASKED(number=self.question)


class CloseQuestion(Body):
    """Take no more answers."""

    access = Access.HOST
    type: Literal["close"] = "close"
    question: Number

    def describe(self) -> Text:
        return CLOSED(number=self.question)


class ShowAnswer(Body):
    """Reveal the right answer, the verdicts and the new scores. An open question is closed first."""

    access = Access.HOST
    type: Literal["show_answer"] = "show_answer"
    question: Number

    def describe(self) -> Text:
        return ANSWER_SHOWN(number=self.question)


class ShowTable(Body):
    """Show the table now, between two questions."""

    access = Access.HOST
    type: Literal["show_table"] = "show_table"

    def describe(self) -> Text:
        return TABLE_SHOWN()


class SetAutoplay(Body):
    """Let the quiz run by itself, or take its pace back."""

    access = Access.HOST
    type: Literal["autoplay"] = "autoplay"
    on: bool

    def describe(self) -> Text:
        return AUTOPLAY_ON() if self.on else AUTOPLAY_OFF()


class JudgeAnswer(Body):
    """Rule on every typed answer that reads like `text`. It can be changed, also after the finish."""

    access = Access.REFEREE
    type: Literal["judge"] = "judge"
    question: Number
    text: Personal[TypedText]
    right: bool

    def describe(self) -> Text:
        return (ACCEPTED if self.right else REJECTED)(text=self.text, number=self.question)


class PaperCell(BaseModel):
    """A mark stands in place of whatever the side's phones sent."""

    model_config = ConfigDict(frozen=True, strict=True)

    question: Number
    team: SideName
    right: bool | None = Field(description="null clears the mark, unless there is a `value`")
    value: Value | None = Field(None, description="For `number`, with `right: null`: it competes with the phones'")


class MarkPaper(Body, PaperCell):
    """Mark one side's answer to a question that has been shown, also after the finish."""

    access = Access.REFEREE
    type: Literal["mark_paper"] = "mark_paper"

    def describe(self) -> Text:
        if self.right is None and self.value is not None:
            return MARKED_VALUE(value=f"{self.value:.15g}", team=self.team, number=self.question)
        action = MARK_CLEARED if self.right is None else MARKED_RIGHT if self.right else MARKED_WRONG
        return action(team=self.team, number=self.question)


class MarkPapers(Body):
    """Many `mark_paper` at once: all of them, or none."""

    access = Access.REFEREE
    type: Literal["mark_papers"] = "mark_papers"
    cells: list[PaperCell] = Field(min_length=1, max_length=MOST_TEAMS)

    def describe(self) -> Text:
        return MARKED_MANY(count=len(self.cells))


class WithdrawQuestion(Body):
    """Count a question for nobody, or skip it if it has not been shown. `withdrawn: false` takes that back."""

    access = Access.HOST
    type: Literal["withdraw"] = "withdraw"
    question: Number
    withdrawn: bool = True

    def describe(self) -> Text:
        return (WITHDRAWN if self.withdrawn else RESTORED)(number=self.question)


class CorrectKey(Body):
    """Give a question that has been shown another right answer, also after the finish. Typed ones take `judge`."""

    access = Access.HOST
    type: Literal["correct_key"] = "correct_key"
    question: Number
    answers: list[Number] = Field([], max_length=MOST_ANSWERS, description="For `choice` and `several`: indexes")
    value: Value | None = Field(None, description="For `number`")

    def describe(self) -> Text:
        return KEY_CORRECTED(number=self.question)


class RenameGuest(Body):
    """Give a guest another name."""

    access = Access.HOST
    type: Literal["rename_guest"] = "rename_guest"
    team: SideName
    name: PersonalName[GuestName]

    def describe(self) -> Text:
        return GUEST_RENAMED(team=self.team, name=self.name)


class RemoveGuest(Body):
    """Take a guest, or a player who joined alone, out of the quiz with their answers. They cannot join it again."""

    access = Access.HOST
    type: Literal["remove_guest"] = "remove_guest"
    team: SideName

    def describe(self) -> Text:
        return GUEST_REMOVED(team=self.team)


class PublishQuiz(Body):
    """Carry the edits into the announced or running quiz. The questions already shown stay as they were asked."""

    type: Literal["publish"] = "publish"

    @property
    def needs_draft(self) -> bool:
        return True

    def describe(self) -> Text:
        return PUBLISHED()


class JoinAsGuest(Body):
    """No client can send it: the joining route does, as the guest's own new account."""

    access = Access.ANYONE
    name: PersonalName[GuestName]


class UpdateTeams(Body):
    """The server's own command: the teams' names or members were edited after the announcement."""

    teams: Impersonal[list[Team]]
