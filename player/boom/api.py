from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from models import QuestionSet
from player.api.routing import Paging, parse_query, route
from runtime.kinds.boom.question_sets import PLAYED, sets_for
from runtime.question_bank.stored import size_of
from runtime.web.identity import require_sign_in
from scenarios.boom.quiz import shortage


class QuestionSetSummary(BaseModel):
    id: int
    title: str
    language: str | None
    questions: int
    playable: bool


class QuestionSetList(BaseModel):
    question_sets: list[QuestionSetSummary]
    next_page: int | None


@route("GET", "/question-sets", query=Paging, reply=QuestionSetList)
def list_question_sets() -> ResponseReturnValue:
    """List the question sets that the caller may name in a quiz's game file."""
    rows, next_page = parse_query(Paging).take(sets_for(require_sign_in().actor.role).order_by(QuestionSet.id))
    return QuestionSetList(question_sets=list(map(_summary, rows)), next_page=next_page).model_dump()


def _summary(row: QuestionSet) -> QuestionSetSummary:
    size = size_of(row, PLAYED)
    return QuestionSetSummary(
        id=row.id, title=row.title, language=row.language, questions=size, playable=not shortage(size)
    )
