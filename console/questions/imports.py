"""Importing questions: a file or pasted text, a preview, and then all of it or nothing."""

import json

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import HiddenField

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.fields import name_field
from console.importing import previews
from console.importing.reading import FILE_MB, MOST_ROWS
from console.importing.review import LINES_SHOWN as LINES_SHOWN
from console.importing.source import SourceForm
from console.questions.import_preview import preview
from console.questions.sets import set_url
from models import QuestionSet
from runtime.child_process import run_in_child
from runtime.database.transactions import transaction
from runtime.question_bank.stored import append, read_stored
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.language import explain, language
from scenarios.refusals import Refusal, Text
from scenarios.wording import Action

QUESTIONS_IMPORTED = Action("bank.questions_imported", "Imported questions into “%(name)s”: %(count)s")


class QuestionSource(SourceForm):
    nothing_given = Text("Choose a file, or paste the questions.")


class ConfirmForm(BaseForm):
    token = HiddenField()
    title = name_field(lazy_gettext("Title of the new set"))


class QuestionImport(Page):
    """With `?set=ID` the questions join that set; otherwise they make a new one."""

    section = "question_sets"
    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import questions"), endpoint="question_import", url="questions/import")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        target, form = _target(), QuestionSource(submitted_data())
        source = found = confirm = None
        if form.submitted():
            try:
                source, present = form.source(), read_stored(target.id) if target else []
                found = run_in_child(preview, source.content, present, language(), source.choices)
                if found["to_store"]:
                    title = source.name or gettext("My questions")
                    confirm = ConfirmForm(token=source.keep(found["to_store"]), title=title)
            except Refusal as refusal:
                form.show(refusal)
        context = {"form": form, "target": target, "source": source, "found": found, "confirm": confirm}
        page: str = self.render(
            "console/questions/import.html", **context, limits={"megabytes": FILE_MB, "rows": MOST_ROWS}
        )
        return page, 400 if form.errors or (found and found["faults"]["count"]) else 200

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        target, form = _target(), ConfirmForm(request.form)
        title = (form.title.data or gettext("My questions"))[:120]
        try:
            questions = json.loads(previews.fetch(token := form.token.data or ""))
            with transaction():
                row = target or QuestionSet.create(title=title, created_at=services().clock())
                append(row.id, questions)
                note(QUESTIONS_IMPORTED(name=row.title, count=len(questions)))
                previews.discard(token)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.get_url(".index", set=target and target.id))
        flash(ngettext("%(num)s question is added.", "%(num)s questions are added.", len(questions)), "success")
        return redirect(set_url(row.id))


def _target() -> QuestionSet | None:
    return find_or_404(QuestionSet, request.args.get("set", type=int)) if "set" in request.args else None
