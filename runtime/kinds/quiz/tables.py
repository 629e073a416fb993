"""A quiz's rounds and questions in their tables. The caller holds the transaction."""

from collections.abc import Iterable

from peewee import ModelSelect, fn

from models import Game, QuizQuestion, QuizRound
from runtime import game_teams
from runtime.database.inserting import insert_all
from runtime.kind import MediaSlot
from scenarios.contract import Json
from scenarios.questions import WrittenQuestion
from scenarios.quiz.content import MOST_QUESTIONS, MOST_ROUNDS, Question, Round, Team
from scenarios.refusals import Invalid, Text

MEDIA_COLUMNS = ("image", "sound", "video", "comment_image")
_OWN_FIELDS = {"choice": {"answers"}, "several": {"answers"}, "typed": {"accept", "reject"}, "number": {"value"}}
_BLANKS: Json = {"answers": [], "accept": [], "reject": [], "value": None}


def round_rows(game: Game) -> "ModelSelect[QuizRound]":
    return QuizRound.select().where(QuizRound.game == game).order_by(QuizRound.position, QuizRound.id)


def question_rows(game: Game) -> "ModelSelect[QuizQuestion]":
    """In the order that they are asked."""
    rows = QuizQuestion.select().join(QuizRound).where(QuizRound.game == game)
    return rows.order_by(QuizRound.position, QuizRound.id, QuizQuestion.position, QuizQuestion.id)


def add_round(game: Game, title: str, questions: Iterable[WrittenQuestion] = ()) -> QuizRound:
    rows = list(round_rows(game))
    if len(rows) >= MOST_ROUNDS:
        raise Invalid("invalid", Text("A quiz takes at most %(most)s rounds.", most=MOST_ROUNDS))
    row = QuizRound.create(game=game, position=rows[-1].position + 1 if rows else 0, title=title)
    add_questions(row, questions)
    return row


def add_questions(round_row: QuizRound, questions: Iterable[WrittenQuestion]) -> list[QuizQuestion]:
    """At the round's end."""
    new = [columns_of(question) for question in questions]
    if question_rows(round_row.game).count() + len(new) > MOST_QUESTIONS:
        raise Invalid("invalid", Text("A quiz takes at most %(most)s questions.", most=MOST_QUESTIONS))
    last = QuizQuestion.select(fn.MAX(QuizQuestion.position)).where(QuizQuestion.round == round_row).scalar()
    first = 0 if last is None else last + 1
    insert_all(QuizQuestion, ({"round": round_row.id, "position": at, **each} for at, each in enumerate(new, first)))
    added = QuizQuestion.select().where(QuizQuestion.round == round_row, QuizQuestion.position >= first)
    return list(added.order_by(QuizQuestion.position))


def columns_of(question: WrittenQuestion) -> Json:
    """All but its media. What belongs to another type of question is dropped."""
    columns = question.model_dump(include=set(WrittenQuestion.model_fields) - {"keep_order"})
    return columns | {name: blank for name, blank in _BLANKS.items() if name not in _OWN_FIELDS[question.type]}


def write_key(question: Question) -> None:
    QuizQuestion.update(question.model_dump(include={"answers", "value"})).where(
        QuizQuestion.id == question.id
    ).execute()


def question_of(row: QuizQuestion) -> Question:
    columns = {name: getattr(row, name) for name in Question.model_fields if name != "keep_order"}
    if row.value is not None and float(row.value).is_integer():
        columns["value"] = int(row.value)
    return Question.model_validate(columns)


def read_rounds(game: Game) -> list[Round]:
    """Empty ones too."""
    rows = list(round_rows(game))
    questions: dict[int, list[Question]] = {row.id: [] for row in rows}
    for row in question_rows(game):
        questions.get(row.round_id, []).append(question_of(row))
    return [Round(title=row.title, questions=questions[row.id]) for row in rows]


def written_rounds(game: Game) -> list[Json]:
    """For a game file."""
    left_out = {"id", *MEDIA_COLUMNS}
    return [
        {
            "title": each.title,
            "questions": [q.model_dump(exclude_defaults=True, exclude=left_out) for q in each.questions],
        }
        for each in read_rounds(game)
    ]


def read_teams(game: Game) -> list[Team]:
    sides = game_teams.sides_of(game)
    return [Team(id=side.seat, name=side.name or "", players=list(side.accounts)) for side in sides]


def media_slots(game: Game) -> dict[str, MediaSlot]:
    return {
        f"question-{number}/{column}": MediaSlot(row, column, sound=column == "sound", video=column == "video")
        for number, row in enumerate(question_rows(game), start=1)
        for column in MEDIA_COLUMNS
    }
