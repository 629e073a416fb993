"""Taking a quiz's questions from the bank, and saving them there."""

from random import Random

from flask import flash, redirect
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from wtforms import SelectChoice, SelectField

from console.actions import note
from console.base import Page, submitted_data
from console.fields import number_field
from console.games import game_url
from console.questions.import_preview import not_among
from console.questions.imports import say_added
from console.questions.sets import set_url
from console.quiz.import_preview import shuffled
from console.quiz.imports import append_round, written_questions
from console.quiz.mending import find_quiz, mending
from console.quiz.rounds import round_name
from models import Game, Question, QuestionSet, QuizRound
from runtime.database.transactions import transaction
from runtime.kinds.quiz.tables import add_questions, round_rows
from runtime.question_bank import stored
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.language import language
from runtime.web.set_choice import set_choice
from scenarios.answer_order import depends_on_order
from scenarios.contract import Json
from scenarios.questions import WrittenQuestion
from scenarios.quiz.content import MOST_QUESTIONS
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.wording import Action

TAKEN = Action("quiz.questions_taken", "Added questions from the set “%(name)s”: %(count)s")
BANKED = Action("quiz.questions_banked", "Saved the hall quiz’s questions to the set “%(name)s”: %(count)s")

NEW = 0  # in place of a round's or a set's id
USUAL_COUNT = 10


class TakingForm(BaseForm):
    question_set = SelectField(lazy_gettext("Question set"), coerce=int)
    count = number_field(
        lazy_gettext("How many, at random"),
        1,
        MOST_QUESTIONS,
        optional=True,
        default=USUAL_COUNT,
        description=lazy_gettext("Leave it empty to take the whole set."),
    )
    round = SelectField(lazy_gettext("Add them to"), coerce=int, default=NEW)


class KeepingForm(BaseForm):
    question_set = SelectField(lazy_gettext("Question set"), coerce=int, default=NEW)


class QuizBank(Page):
    section = "quiz"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Question sets"), endpoint="quiz_bank", url="quiz/bank")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        game, form = find_quiz(), TakingForm(submitted_data())
        form.question_set.choices = _set_choices()
        form.round.choices = [SelectChoice(str(NEW), gettext("New quiz round"))] + [
            SelectChoice(str(row.id), round_name(number, row.title)) for number, row in enumerate(round_rows(game), 1)
        ]
        if form.submitted():
            try:
                say_added(_take(game, form))
                return redirect(game_url(game.id))
            except Refusal as refusal:
                form.show(refusal)
        return self._draw("console/quiz/from_bank.html", game, form)

    @expose("/save", methods=("GET", "POST"))
    def save(self) -> ResponseReturnValue:
        game, form = find_quiz(), KeepingForm(submitted_data())
        form.question_set.choices = [SelectChoice(str(NEW), gettext("New set")), *_set_choices()]
        if form.submitted():
            try:
                row, count = _keep(game, form.question_set.data)
                say_added(count)
                return redirect(set_url(row.id))
            except Refusal as refusal:
                form.show(refusal)
        return self._draw("console/quiz/to_bank.html", game, form)

    def _draw(self, template: str, game: Game, form: BaseForm) -> ResponseReturnValue:
        page: str = self.render(template, target=game, form=form, back_url=game_url(game.id))
        return page, 400 if form.errors else 200


def _set_choices() -> list[SelectChoice]:
    return [set_choice(row) for row in stored.likeliest_first(stored.shared_sets(), language())]


def _take(game: Game, form: TakingForm) -> int:
    wanted = form.count.data
    with mending(game):
        chosen = stored.require_set(form.question_set.data)
        questions = _draw_new(game, chosen, wanted)
        if round_row := round_rows(game).where(QuizRound.id == form.round.data).first():
            add_questions(round_row, map(WrittenQuestion.model_validate, questions))
        else:
            append_round(game, chosen.title, questions)
        note(TAKEN(name=chosen.title, count=len(questions)), game=game.id)
    if wanted and len(questions) < wanted:
        flash(gettext("The set has no more questions that this quiz lacks."), "warning")
    return len(questions)


def _draw_new(game: Game, chosen: QuestionSet, wanted: int | None) -> list[Json]:
    """None that the quiz has. Of a whole set, no more are read than it takes to be refused as too many."""
    present, most, rng = stored.as_stored(written_questions(game)), wanted or MOST_QUESTIONS + 1, Random()
    new = not_among(present, map(stored.as_written, stored.read_rows(stored.at_random(chosen.id, most + len(present)))))
    if not new:
        raise Invalid("invalid", Text("The set has no more questions that this quiz lacks."))
    return [shuffled(question, rng) for question in (rng.sample(new, min(wanted, len(new))) if wanted else new)]


def _keep(game: Game, set_id: int) -> tuple[QuestionSet, int]:
    with transaction():
        questions = [_with_its_order(question) for question in written_questions(game)]
        if set_id == NEW:
            row = QuestionSet.create(title=game.title, created_at=services().clock())
        else:
            row = stored.require_set(set_id)
        alike = stored.questions_of(row.id).where(Question.text.in_([question["text"] for question in questions]))
        new = not_among(stored.read_rows(alike), questions)
        if not new:
            raise Invalid("invalid", Text("This quiz has no questions that the set lacks."))
        stored.append(row.id, stored.as_stored(new))
        note(BANKED(name=row.title, count=len(new)), game=game.id)
    return row, len(new)


def _with_its_order(question: Json) -> Json:
    """What is taken from a set has its answers shuffled, unless it says otherwise."""
    return question | {"keep_order": depends_on_order([answer["text"] for answer in question.get("answers", ())])}
