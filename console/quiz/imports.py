"""Importing a file or pasted text into a quiz, with its rounds."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext
from pydantic import TypeAdapter, ValidationError

from console.actions import note
from console.games import game_url
from console.importing import previews
from console.importing.source import Source
from console.questions.imports import PreviewPage, say_added
from console.quiz.import_preview import Present, preview
from console.quiz.mending import find_quiz, mending, require_mendable
from console.quiz.rounds import round_name
from models import Game, QuizQuestion, QuizRound
from runtime.child_process import run_in_child
from runtime.kinds.quiz.file import QuizRoundFile
from runtime.kinds.quiz.tables import add_questions, add_round, round_rows, written_rounds
from runtime.question_bank.stored import as_stored
from runtime.web.language import explain, language
from scenarios.contract import Json
from scenarios.questions import WrittenQuestion
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.wording import Action

IMPORTED = Action("quiz.questions_imported", "Imported questions into the hall quiz: %(count)s")

_ROUNDS = TypeAdapter(list[QuizRoundFile])


def written_questions(game: Game) -> list[Json]:
    return [question for each in written_rounds(game) for question in each["questions"]]


def append_round(game: Game, title: str, questions: list[Json]) -> None:
    """An empty round at the end was made for them, and keeps a title that it has."""
    written = map(WrittenQuestion.model_validate, questions)
    if last := _empty_last_round(game):
        QuizRound.update(title=last.title or title).where(QuizRound.id == last.id).execute()
        add_questions(last, written)
    else:
        add_round(game, title, written)


def _empty_last_round(game: Game) -> QuizRound | None:
    rows = list(round_rows(game))
    return rows[-1] if rows and not QuizQuestion.select().where(QuizQuestion.round == rows[-1]).exists() else None


def _previewed(token: str) -> list[Json]:
    """A token of another import fetches something else."""
    try:
        return [each.model_dump() for each in _ROUNDS.validate_json(previews.fetch(token))]
    except ValidationError:
        raise Invalid("invalid", Text("The preview’s form is damaged. Read the file again.")) from None


class QuizImport(PreviewPage):
    section = "quiz"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import questions"), endpoint="quiz_import", url="quiz/import")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        game = find_quiz()

        def read(source: Source) -> Json:
            require_mendable(game.id)
            rounds = round_rows(game).count() - bool(_empty_last_round(game))
            present = Present(as_stored(written_questions(game)), rounds)
            return run_in_child(preview, source.content, present, language(), source.choices)

        context = {"target": game, "back_url": game_url(game.id), "round_name": round_name}
        return self.show("console/quiz/import.html", read, **context)

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        game, token = find_quiz(), request.form.get("token", "")
        try:
            rounds = _previewed(token)
            count = sum(len(each["questions"]) for each in rounds)
            with mending(game):
                for each in rounds:
                    append_round(game, each["title"], each["questions"])
                note(IMPORTED(count=count), game=game.id)
                previews.discard(token)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.get_url(".index", id=game.id))
        say_added(count)
        return redirect(game_url(game.id))
