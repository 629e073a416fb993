"""Question sets: writing, searching, copying and exporting them."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from flask import abort, flash, get_template_attribute, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from peewee import Expression, ModelSelect

from console import spreadsheets
from console.actions import note, record_name
from console.base import Records, submitted_data
from console.importing.workbooks import XLSX
from console.questions import export
from console.questions.set_form import QuestionLine, SetForm
from console.questions.uses import SetUse
from console.questions.verdicts import kinds_on, verdicts
from models import Question, QuestionSet, db
from runtime.child_process import run_in_child
from runtime.i18n import LANGUAGES
from runtime.question_bank.in_bulk import add_questions, delete_set
from runtime.question_bank.stored import (
    append,
    as_columns,
    as_stored,
    find_set,
    questions_of,
    read_stored,
    shared_sets,
    size_of,
)
from runtime.question_bank.unseen import unseen
from runtime.searching import finds, found_in
from runtime.services import services
from runtime.web.forms import BaseForm, clean
from runtime.web.language import language
from scenarios.refusals import Text
from scenarios.wording import Action, Phrase

QUESTIONS_PER_PAGE = 50
EXPORTS = {"xlsx": (export.as_workbook, XLSX), "json": (export.as_json, "application/json")}

SET_COPIED = Action("bank.set_copied", "Copied the question set “%(name)s”")
A_SET = Phrase("bank.question_set", "question set “%(name)s”")


@record_name.register
def _set_name(row: QuestionSet) -> Text:
    return A_SET(name=row.title)


def set_url(set_id: int, **arguments: Any) -> str:
    return url_for("question_sets.edit_view", id=set_id, **arguments)


def _verdict_badge(view: "SetRecords", row: QuestionSet) -> Any:
    """What is enough for the game that needs the most is enough for the others."""
    return get_template_attribute("console/questions/macros.html", "verdict_badge")(verdicts(row, view.uses)[-1])


class SetRecords(Records[QuestionSet]):
    icon = "book"
    form = SetForm
    list_template = "console/questions/sets.html"
    edit_template = "console/questions/set.html"
    create_label = lazy_gettext("New set")
    empty_text = lazy_gettext("Write a set of questions, or import one that you already have.")
    column_list = ("title", "size", "verdict", "open_to_players", "language")
    column_labels = {
        "title": lazy_gettext("Title"),
        "size": lazy_gettext("Questions"),
        "verdict": lazy_gettext("Status"),
        "open_to_players": lazy_gettext("Who can choose it"),
        "language": lazy_gettext("Language"),
    }
    column_formatters = {
        "size": lambda _view, _context, row, _name: size_of(row),
        "verdict": lambda view, _context, row, _name: _verdict_badge(view, row),
        "open_to_players": lambda _view, _context, row, _name: (
            gettext("Everyone") if row.open_to_players else gettext("Organisers only")
        ),
        "language": lambda _view, _context, row, _name: LANGUAGES.get(row.language, ""),
    }
    column_sortable_list = ("title", "open_to_players", "language")
    column_searchable_list = ("title",)
    column_default_sort = ("id", True)

    def __init__(self, uses: Mapping[str, SetUse] | None = None) -> None:
        super().__init__(QuestionSet, lazy_gettext("Question sets"), endpoint="question_sets", url="questions/sets")
        self.uses = uses or {}

    def is_visible(self) -> bool:
        return bool(kinds_on(self.uses))

    def get_query(self) -> "ModelSelect[QuestionSet]":
        return shared_sets()

    def found_by(self, search: str) -> Expression:
        by_question = Question.select(Question.question_set).where(found_in(search, Question.text))
        if hidden := unseen():
            by_question = by_question.where(~hidden.rows())
        return super().found_by(search) | QuestionSet.id.in_(by_question)

    def row_url(self, row: QuestionSet) -> str:
        """A set that was found by its questions opens on them."""
        search = _search()
        return str(self.get_url(".edit_view", id=row.id, search=None if finds(search, row.title) else search))

    def new_row(self) -> QuestionSet:
        return QuestionSet(language=language(), created_at=services().clock())

    def form_for(self, row: QuestionSet) -> BaseForm:
        if data := submitted_data():
            return SetForm(data)
        rows = list(_found(row).paginate(_page(row), QUESTIONS_PER_PAGE)) if row.id else []
        lines = [QuestionLine.data_for(each) for each in rows] or ([] if _search() else [{}])
        return SetForm(obj=row, questions=lines, shown=",".join(str(each.id) for each in rows))

    def page_context(self, row: QuestionSet) -> dict[str, Any]:
        context = {"blank_question": QuestionLine(prefix="questions-NEW-"), "search": _search(), "numbers": {}}
        if not row.id:
            return context
        size, ids = size_of(row), db.execute(questions_of(row.id).select(Question.id))
        numbers = {each: number for number, (each,) in enumerate(ids, start=1)}
        return context | {
            "size": size,
            "verdicts": verdicts(row, self.uses),
            "page": _page(row),
            "pages": _pages(row),
            "numbers": numbers,
        }

    def write(self, form: SetForm, row: QuestionSet) -> None:
        row.title, row.language = form.title.data or "", form.language.data or None
        row.open_to_players = form.open_to_players.data
        row.save()
        in_set = Question.question_set == row.id
        Question.delete().where(in_set, Question.id.in_(list(form.removed_ids()))).execute()
        new = []
        for line in form.written_lines():
            question = line.as_question().as_item()
            if not Question.update(as_columns(question)).where(in_set, Question.id == line.stored_id.data).execute():
                new.append(question)
        append(row.id, as_stored(new))

    def url_after_save(self, row: QuestionSet) -> str:
        """New questions go to the end, so that is where the page opens."""
        if any(not line.stored_id.data for line in SetForm(submitted_data()).written_lines()):
            return set_url(row.id, page=ceil(size_of(row) / QUESTIONS_PER_PAGE))
        return set_url(row.id, page=_page(row), search=_search() or None)

    def requested_row(self) -> QuestionSet:
        return find_set(request.values.get("id", type=int)) or abort(404)

    def remove(self, row: QuestionSet) -> None:
        delete_set(services().settings.data, row)

    def deletion_warning(self, row: QuestionSet) -> str:
        warning = gettext(
            "Delete the set “%(title)s” with all its questions? Announced games keep their own copy.", title=row.title
        )
        return str(warning)

    @expose("/copy/", methods=("POST",))
    def copy(self) -> ResponseReturnValue:
        """The copy is private, whatever the original is."""
        original = self.requested_row()
        questions, title = read_stored(original.id), gettext("%(title)s (copy)", title=original.title[:100])
        copy = QuestionSet(title=title, language=original.language, created_at=services().clock())
        add_questions(services().settings.data, copy, questions, lambda: note(SET_COPIED(name=original.title)))
        flash(gettext("Copied. This is the copy."), "success")
        return redirect(set_url(copy.id))

    @expose("/export.<extension>")
    def download(self, extension: str) -> ResponseReturnValue:
        row = self.requested_row()
        write, mimetype = EXPORTS.get(extension) or abort(404)
        content = run_in_child(write, read_stored(row.id), language())
        return spreadsheets.download(row.title, extension, content, mimetype)


def _search() -> str:
    return clean(request.args.get("search"))[:200]


def _found(row: QuestionSet) -> "ModelSelect[Question]":
    return questions_of(row.id).where(found_in(_search(), Question.text))


def _pages(row: QuestionSet) -> int:
    return max(1, ceil(int(_found(row).count()) / QUESTIONS_PER_PAGE))


def _page(row: QuestionSet) -> int:
    wanted = request.args.get("page", 1, type=int)
    return 1 if wanted <= 1 else min(wanted, _pages(row))
