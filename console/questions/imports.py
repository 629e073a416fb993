"""Importing questions: a file or pasted text, a preview, and then all of it or nothing."""

from collections.abc import Callable

from flask import abort, flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import HiddenField

from console.actions import note
from console.base import Page, submitted_data
from console.fields import name_field
from console.importing import previews
from console.importing.reading import FILE_MB, MOST_ROWS
from console.importing.review import LINES_SHOWN as LINES_SHOWN
from console.importing.source import Source, SourceForm
from console.questions.import_preview import preview
from console.questions.sets import set_url
from models import QuestionSet
from runtime.child_process import run_in_child
from runtime.question_bank.in_bulk import add_questions
from runtime.question_bank.stored import find_set, read_stored
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.language import explain, language
from scenarios.contract import Json
from scenarios.refusals import Refusal, Text
from scenarios.wording import Action

QUESTIONS_IMPORTED = Action("bank.questions_imported", "Imported questions into “%(name)s”: %(count)s")


class QuestionSource(SourceForm):
    nothing_given = Text("Choose a file, or paste the questions.")


class ConfirmForm(BaseForm):
    token = HiddenField()
    title = name_field(lazy_gettext("Title of the new set"))


class PreviewPage(Page):
    """Takes a file of questions or pasted text, and shows what it would add. Its `save` route stores that."""

    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def show(self, template: str, read: Callable[[Source], Json], **context: object) -> ResponseReturnValue:
        form = QuestionSource(submitted_data())
        source = found = confirm = None
        if form.submitted():
            try:
                source = form.source()
                found = read(source)
                if found["to_store"]:
                    title = source.name or gettext("My questions")
                    confirm = ConfirmForm(token=source.keep(found["to_store"]), title=title)
            except Refusal as refusal:
                form.show(refusal)
        limits = {"megabytes": FILE_MB, "rows": MOST_ROWS}
        context |= {"form": form, "source": source, "found": found, "confirm": confirm, "limits": limits}
        page: str = self.render(template, **context)
        return page, 400 if form.errors or (found and found["faults"]["count"]) else 200


def say_added(count: int) -> None:
    flash(ngettext("%(num)s question is added.", "%(num)s questions are added.", count), "success")


class QuestionImport(PreviewPage):
    """With `?set=ID` the questions join that set; otherwise they make a new one."""

    section = "question_sets"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import questions"), endpoint="question_import", url="questions/import")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        target = _target()

        def read(source: Source) -> Json:
            present = read_stored(target.id) if target else []
            return run_in_child(preview, source.content, present, language(), source.choices)

        return self.show("console/questions/import.html", read, target=target)

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        target, form = _target(), ConfirmForm(request.form)
        title, token = (form.title.data or gettext("My questions"))[:120], form.token.data or ""
        row = target or QuestionSet(title=title, created_at=services().clock())

        def on_added() -> None:
            note(QUESTIONS_IMPORTED(name=row.title, count=len(questions)))
            previews.discard(token)

        try:
            questions = previews.fetch_list(token)
            add_questions(services().settings.data, row, questions, on_added)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.get_url(".index", set=target and target.id))
        say_added(len(questions))
        return redirect(set_url(row.id))


def _target() -> QuestionSet | None:
    return (find_set(request.args.get("set", type=int)) or abort(404)) if "set" in request.args else None
