"""The two shapes of a console view: a page, and a list of records with a form."""

from collections.abc import Collection
from typing import Any, ClassVar, Generic, TypeVar

from flask import abort, flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import BaseView, expose
from flask_admin.contrib.peewee import ModelView
from flask_babel import gettext
from peewee import Expression

from console import actions
from models import Table
from runtime.database.transactions import LARGEST_ID, transaction
from runtime.searching import found_in
from runtime.web.forms import BaseForm
from runtime.web.forms import submitted_data as submitted_data
from runtime.web.identity import require_sign_in
from runtime.web.language import explain
from runtime.web.questions import Question, require_as_asked
from runtime.web.versions import subject_of, versioned
from scenarios.refusals import Refusal
from scenarios.state import Role

Row = TypeVar("Row", bound=Table)

STAFF = (Role.ORGANISER, Role.MODERATOR)


class Guarded:
    """Flask-Admin asks `is_accessible` before every route of a view, and for its line in the menu."""

    roles: ClassVar[tuple[Role, ...]] = (Role.ORGANISER,)
    icon: ClassVar[str | None] = None  # a view without one is not in the menu
    section: ClassVar[str | None] = None  # the endpoint whose line in the menu is marked, if not its own
    upload_mb: ClassVar[int] = 0
    of_kind: str | None = None  # the game that it came with. It leaves the menu while that is off

    def is_accessible(self) -> bool:
        return require_sign_in().actor.role in self.roles

    def inaccessible_callback(self, name: str, **kwargs: Any) -> None:
        require_sign_in(*self.roles)

    def is_visible(self) -> bool:
        return self.icon is not None


class Page(Guarded, BaseView):
    pass


def find_or_404(table: type[Row], row_id: int | None) -> Row:
    row = table.get_or_none(table.id == row_id) if row_id and 0 < row_id <= LARGEST_ID else None
    return abort(404) if row is None else row


class Records(Guarded, ModelView, Generic[Row]):
    """Flask-Admin lists, searches, sorts and pages. Saving is ours: in one transaction, refusing in plain words."""

    list_template = "console/list.html"
    edit_template = "console/form.html"
    page_size = 50
    action_disallowed_list = ["delete"]

    model: type[Row]
    form: type[BaseForm]
    create_label: ClassVar[str]
    empty_text: ClassVar[str]

    def hidden_columns(self) -> Collection[str]:
        """Those of `column_list` that would say nothing on this site."""
        return ()

    def new_row(self) -> Row:
        return self.model()

    def form_for(self, row: Row) -> BaseForm:
        return self.form(submitted_data(), obj=row)

    def page_context(self, row: Row) -> dict[str, Any]:
        return {}

    def check_editable(self, row: Row) -> None:
        """Refuses when the row must not change now."""

    def write(self, form: Any, row: Row) -> None:
        """Runs in a transaction, which a refusal undoes."""
        form.populate_obj(row)
        row.save()

    def save(self, form: Any, row: Row) -> None:
        """Override this for work that must stay outside the transaction."""
        with transaction():
            self.check_editable(row)
            if form.version:
                form.version.require_current()  # again, now that nobody else can write
            self.write(form, row)

    def remove(self, row: Row) -> None:
        with transaction():
            self.check_editable(row)
            row.delete_instance()

    def deletion_warning(self, row: Row) -> Question:
        """Says what will be destroyed. The row is deleted only while this reads as it did on the page."""
        raise NotImplementedError

    def found_by(self, search: str) -> Expression:
        return found_in(search, *(getattr(self.model, name) for name in self.column_searchable_list))

    def get_list(
        self,
        page: int | None,
        sort_column: str | None,
        sort_desc: bool | None,
        search: str | None,
        filters: Any,
        execute: bool = True,
        page_size: int | None = None,
    ) -> tuple[int, Any]:
        """Flask-Admin's own search knows neither `ё` nor phone numbers."""
        count, rows = super().get_list(None, sort_column, sort_desc, None, filters, execute=False, page_size=0)
        if search and self.column_searchable_list:
            rows = rows.where(self.found_by(search))
            count = rows.count()
        if size := self.page_size if page_size is None else page_size:
            rows = rows.paginate((page or 0) + 1, size)
        return count, list(rows) if execute else rows

    def row_url(self, row: Row) -> str:
        return str(self.get_url(".edit_view", id=row.id))

    def back_url(self, row: Row) -> str:
        return str(self.get_url(".index_view"))

    def url_after_save(self, row: Row) -> str:
        return self.back_url(row)

    def url_after_removal(self, row: Row) -> str:
        return self.back_url(row)

    def requested_row(self) -> Row:
        return find_or_404(self.model, request.values.get("id", type=int))

    @expose("/new/", methods=("GET", "POST"))
    def create_view(self) -> ResponseReturnValue:
        return self._edit(self.new_row()) if self.can_create else abort(404)

    @expose("/edit/", methods=("GET", "POST"))
    def edit_view(self) -> ResponseReturnValue:
        return self._edit(self.requested_row()) if self.can_edit else abort(404)

    @expose("/delete/", methods=("POST",))
    def delete_view(self) -> ResponseReturnValue:
        row = self.requested_row() if self.can_delete else abort(404)
        require_as_asked(self.deletion_warning(row))
        try:
            self.remove(row)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.back_url(row))
        actions.note_removal(row)
        flash(gettext("Deleted."), "success")
        return redirect(self.url_after_removal(row))

    @expose("/action/", methods=("POST",))
    def action_view(self) -> ResponseReturnValue:
        """No list has bulk actions, and Flask-Admin's answer to an unknown one looks like a success."""
        abort(404)

    def _edit(self, row: Row) -> ResponseReturnValue:
        row_id = row.id
        form = versioned(subject_of(row), lambda: self.form_for(self.requested_row())) if row_id else self.form_for(row)
        submitted = form.submitted()
        try:
            self.check_editable(row)
            if submitted:
                self.save(form, row)
                actions.note_save(row, form, created=not row_id)
                flash(gettext("Saved."), "success")
                return redirect(self.url_after_save(row))
        except Refusal as refusal:
            row.id = row_id  # the insert was rolled back
            form.show(refusal)
        page: str = self.render(self.edit_template, form=form, row=row, **self.page_context(row))
        return page, 400 if request.method == "POST" else 200

    def _get_list_extra_args(self) -> Any:
        """Flask-Admin has no public hook for the page number, and a huge one overflows the database's OFFSET."""
        arguments = super()._get_list_extra_args()
        arguments.page = min(max(arguments.page, 0), 1_000_000)
        return arguments
