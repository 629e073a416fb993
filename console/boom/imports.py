"""Importing questions: a file or pasted text, a preview, and then all of it or nothing."""

import json

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext, ngettext
from wtforms import HiddenField

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.boom.formats.detecting import read_questions
from console.boom.sets import set_url
from console.child_process import run_in_child
from console.fields import name_field
from console.importing import previews
from console.importing.reading import FILE_MB, MOST_ROWS, report
from console.importing.source import SourceForm
from models import QuestionSet
from runtime.database.transactions import transaction
from runtime.kinds.boom.question_sets import StoredQuestion, append, as_stored, read_stored
from runtime.services import services
from runtime.web.forms import BaseForm
from runtime.web.language import explain, language
from scenarios.contract import Json
from scenarios.refusals import Refusal, Text
from scenarios.wording import Action

LINES_SHOWN = 300

QUESTIONS_IMPORTED = Action("boom.questions_imported", "Imported questions into “%(name)s”: %(count)s")


class QuestionSource(SourceForm):
    nothing_given = Text("Choose a file, or paste the questions.")


class ConfirmForm(BaseForm):
    token = HiddenField()
    title = name_field(lazy_gettext("Title of the new set"))


def preview(content: bytes, present: list[StoredQuestion], language: str) -> Json:
    """Runs in a child process, and hands back no more than the page and the store need."""
    found = report(read_questions, content, language)
    known = {(text, _answers_key(json.loads(answers))) for text, answers in present}
    new = [item for item in found["items"] if (item["text"], _answers_key(item["answers"])) not in known]
    faults = [problem for problem in found["problems"] if not problem["skipped"]]
    skipped = [problem for problem in found["problems"] if problem["skipped"]]
    lists = {"questions": new, "faults": faults, "skipped": skipped, "notices": found.get("notices", [])}
    return {name: {"count": len(whole), "shown": whole[:LINES_SHOWN]} for name, whole in lists.items()} | {
        "repeats": len(found["items"]) - len(new),
        "to_store": json.dumps(as_stored(new), ensure_ascii=False).encode() if new and not faults else None,
    }


def _answers_key(answers: list[Json]) -> frozenset[tuple[str, bool]]:
    return frozenset((answer["text"], answer["correct"]) for answer in answers)


class QuestionImport(Page):
    """With `?set=ID` the questions join that set; otherwise they make a new one."""

    section = "boom"
    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import questions"), endpoint="boom_import", url="boom/import")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        target, form, found, confirm = _target(), QuestionSource(submitted_data()), None, None
        if form.submitted():
            try:
                name, content = form.name_and_content()
                found = run_in_child(preview, content, read_stored(target.id) if target else [], language())
                if found["to_store"]:
                    confirm = ConfirmForm(token=previews.keep(found["to_store"]), title=name or gettext("My questions"))
            except Refusal as refusal:
                form.show(refusal)
        limits = {"megabytes": FILE_MB, "rows": MOST_ROWS}
        page: str = self.render(
            "console/boom/import.html", form=form, target=target, found=found, confirm=confirm, limits=limits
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
