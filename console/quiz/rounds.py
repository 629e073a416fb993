"""A quiz's rounds: their titles and their order."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import StringField
from wtforms.validators import Length

from console.actions import note, record_name
from console.base import Records
from console.games import game_url
from console.quiz.arranging import move_round, questions_in
from console.quiz.mending import find_quiz, mending, require_mendable
from models import QuizRound
from runtime.kinds.quiz.tables import add_round
from runtime.web.forms import BaseForm, clean
from runtime.web.language import explain
from scenarios.commands import NAME_LENGTH
from scenarios.refusals import Refusal, Text
from scenarios.wording import Action, Phrase

ROUND_MOVED = Action("quiz.round_moved", "Moved a round of the hall quiz in the order")
A_ROUND = Phrase("quiz.a_round", "a round of the hall quiz")


@record_name.register
def _round_name(row: QuizRound) -> Text:
    return A_ROUND()


def round_name(number: int, title: str) -> str:
    numbered = gettext("Quiz round %(number)s", number=number)
    return f"{numbered}. {title}" if title else str(numbered)


def direction() -> int:
    return -1 if request.form.get("direction") == "up" else 1


class RoundForm(BaseForm):
    title = StringField(
        lazy_gettext("Title"),
        [Length(max=NAME_LENGTH)],
        [clean],
        description=lazy_gettext("The hall sees it before the round’s first question. It may be empty."),
        render_kw={"autofocus": True},
    )


class RoundRecords(Records[QuizRound]):
    section = "quiz"
    form = RoundForm
    create_label = lazy_gettext("New quiz round")

    def __init__(self) -> None:
        super().__init__(QuizRound, lazy_gettext("Hall quiz"), endpoint="quiz_rounds", url="quiz/rounds")

    @expose("/")
    def index_view(self) -> ResponseReturnValue:
        return redirect(url_for("quiz.index_view"))

    def new_row(self) -> QuizRound:
        return QuizRound(game=find_quiz("game"))

    def page_context(self, row: QuizRound) -> dict[str, str]:
        return {"heading": row.title or gettext("A round with no title")}

    def check_editable(self, row: QuizRound) -> None:
        require_mendable(row.game_id)

    def save(self, form: RoundForm, row: QuizRound) -> None:
        with mending(row.game):
            super().save(form, row)

    def write(self, form: RoundForm, row: QuizRound) -> None:
        if row.id:
            QuizRound.update(title=form.title.data).where(QuizRound.id == row.id).execute()
        else:
            row.id = add_round(row.game, form.title.data or "").id

    def remove(self, row: QuizRound) -> None:
        with mending(row.game):
            super().remove(row)

    def deletion_warning(self, row: QuizRound) -> str:
        count = len(questions_in(row))
        return str(gettext("Delete this round? Its questions go with it: %(count)s.", count=count))

    def back_url(self, row: QuizRound) -> str:
        return game_url(row.game_id)

    def url_after_save(self, row: QuizRound) -> str:
        return f"{self.back_url(row)}#round-{row.id}"

    @expose("/move/", methods=("POST",))
    def move(self) -> ResponseReturnValue:
        row = self.requested_row()
        try:
            with mending(row.game):
                move_round(self.requested_row(), direction())
                note(ROUND_MOVED(), game=row.game_id)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.back_url(row))
        return redirect(self.url_after_save(row))
