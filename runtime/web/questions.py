"""A form that asks first carries the plan that it showed. If that has changed, a page asks again."""

from collections.abc import Sequence

from flask import Response, abort, make_response, render_template, request

from runtime.web.language import say
from scenarios.plans import digest_of
from scenarios.refusals import Text

FIELD = "plan"
_DRAWN_AFRESH = (FIELD, "csrf_token", "form_id", "form_account", "form_page")

Question = str | Text | Sequence[str | Text]


def lines_of(question: Question) -> list[str]:
    """Its paragraphs, in the reader's language."""
    lines = question if isinstance(question, list | tuple) else [question]
    return [say(line) if isinstance(line, Text) else str(line) for line in lines]


def plan_of(question: Question) -> str:
    return digest_of(lines_of(question))


def require_as_asked(question: Question) -> None:
    """`question` is what the form would ask now. Call it inside the transaction that acts, if there is one."""
    if request.form.get(FIELD) not in (None, plan := plan_of(question)):
        abort(asking_again(question, plan))


def asking_again(question: Question, plan: str) -> Response:
    fields = [pair for pair in request.form.items(multi=True) if pair[0] not in _DRAWN_AFRESH]
    page = render_template("question.html", lines=lines_of(question), fields=[*fields, (FIELD, plan)])
    return make_response(page, 409)
