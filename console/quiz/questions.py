"""A quiz's questions, one to a page."""

from typing import Any

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import SelectChoice

from console.actions import note
from console.base import Records, submitted_data
from console.fields import store_uploads
from console.games import game_url
from console.quiz.arranging import move_question, put_question
from console.quiz.mending import already_shown, find_quiz, mending, require_mendable, shown_questions
from console.quiz.question_form import QuestionForm
from console.quiz.rounds import direction, round_name
from models import Game, QuizQuestion, QuizRound
from runtime.kinds.quiz.tables import (
    MEDIA_COLUMNS,
    add_questions,
    add_round,
    columns_of,
    question_of,
    question_rows,
    round_rows,
)
from runtime.web.forms import BaseForm
from runtime.web.language import explain
from scenarios.quiz.content import USUAL_POINTS, Settings
from scenarios.refusals import Refusal
from scenarios.wording import Action

QUESTION_MOVED = Action("quiz.question_moved", "Moved a question of the hall quiz in the order")
QUESTION_ADDED = Action("quiz.question_added", "Added question %(number)s")
QUESTION_CHANGED = Action("quiz.question_changed", "Changed question %(number)s")
QUESTION_DELETED = Action("quiz.question_deleted", "Deleted question %(number)s")

LONGEST_QUOTED = 80


def _ids(game: Game) -> list[int]:
    return list(question_rows(game).select(QuizQuestion.id).scalars())


def _number(row: QuizQuestion) -> int:
    """For a new one, the number that it will get."""
    game = row.round.game
    if row.id:
        return _ids(game).index(row.id) + 1
    return question_rows(game).where(QuizRound.position <= row.round.position).count() + 1


class QuestionRecords(Records[QuizQuestion]):
    section = "quiz"
    upload_mb = 200
    form = QuestionForm
    edit_template = "console/quiz/question.html"
    create_label = lazy_gettext("New question")

    def __init__(self) -> None:
        super().__init__(QuizQuestion, lazy_gettext("Hall quiz"), endpoint="quiz_questions", url="quiz/questions")

    @expose("/")
    def index_view(self) -> ResponseReturnValue:
        return redirect(url_for("quiz.index_view"))

    def new_row(self) -> QuizQuestion:
        """It takes its type, time and points from the one before. A quiz with no round gets one with it."""
        game = find_quiz("game")
        rounds = list(round_rows(game)) or [QuizRound(game=game, position=0)]
        into = next((each for each in rounds if each.id == request.args.get("round", type=int)), rounds[-1])
        if before := list(question_rows(game).where(QuizRound.position <= into.position))[-1:]:
            return QuizQuestion(round=into, type=before[0].type, time_s=before[0].time_s, points=before[0].points)
        return QuizQuestion(round=into, type="choice" if game.settings.get("scoring") == "speed" else "typed")

    def form_for(self, row: QuizQuestion) -> BaseForm:
        game, data = row.round.game, submitted_data()
        carried = {"type": row.type, "time_s": row.time_s, "points": row.points}
        stored = QuestionForm.data_of(question_of(row)) if row.id else carried
        form = QuestionForm(data, **({} if data else stored), round_id=row.round.id)
        if data:
            store_uploads(form, game.id)
        rounds = enumerate(round_rows(game), start=1)
        form.round_id.choices = [SelectChoice(str(each.id), round_name(n, each.title)) for n, each in rounds]
        if len(form.round_id.choices) < 2:
            del form.round_id
        return form

    def page_context(self, row: QuizQuestion) -> dict[str, Any]:
        game = row.round.game
        settings = Settings.model_validate(game.settings)
        usual = {"time_s": settings.time_s, "points": USUAL_POINTS[settings.scoring]}
        return {"game": game, "number": _number(row), "usual": usual, "is_last": self._following(row) is None}

    def check_editable(self, row: QuizQuestion) -> None:
        require_mendable(row.round.game_id)
        if row.id in shown_questions(row.round.game):
            raise already_shown()

    def save(self, form: QuestionForm, row: QuizQuestion) -> None:
        with mending(row.round.game, row.id):
            if form.version:
                form.version.require_current()
            self.write(form, row)

    def write(self, form: QuestionForm, row: QuizQuestion) -> None:
        game, question, is_new = row.round.game, form.as_question(), not row.id
        rounds = {each.id: each for each in round_rows(game)}
        into = rounds.get(form.data.get("round_id") or row.round.id) or add_round(game, "")
        if is_new:
            row.id = add_questions(into, [question])[0].id
        elif into != row.round:
            put_question(row, into)
        media = {column: form[column].data for column in MEDIA_COLUMNS}
        QuizQuestion.update(columns_of(question) | media).where(QuizQuestion.id == row.id).execute()
        note((QUESTION_ADDED if is_new else QUESTION_CHANGED)(number=_number(row)), game=game.id)

    def remove(self, row: QuizQuestion) -> None:
        with mending(row.round.game, row.id):
            note(QUESTION_DELETED(number=_number(row)), game=row.round.game_id)
            row.delete_instance()

    def deletion_warning(self, row: QuizQuestion) -> str:
        text = row.text if len(row.text) <= LONGEST_QUOTED else f"{row.text[:LONGEST_QUOTED]}…"
        return str(gettext("Delete the question “%(text)s”?", text=text))

    def back_url(self, row: QuizQuestion) -> str:
        return game_url(row.round.game_id)

    def url_after_save(self, row: QuizQuestion) -> str:
        if "add_next" in request.form:
            saved = QuizQuestion.get_by_id(row.id)
            return url_for(".create_view", game=row.round.game_id, round=saved.round_id)
        if "open_next" in request.form and (following := self._following(row)):
            return url_for(".edit_view", id=following)
        return f"{self.back_url(row)}#question-{row.id}"

    def _following(self, row: QuizQuestion) -> int | None:
        return next(iter(_ids(row.round.game)[_number(row) :]), None) if row.id else None

    @expose("/move/", methods=("POST",))
    def move(self) -> ResponseReturnValue:
        row = self.requested_row()
        try:
            with mending(row.round.game):
                move_question(self.requested_row(), direction())
                note(QUESTION_MOVED(), game=row.round.game_id)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.back_url(row))
        return redirect(self.url_after_save(row))
