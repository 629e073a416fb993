"""People's accounts: their roles, passwords and blocking."""

from typing import Any

from flask import abort, flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext
from peewee import ModelSelect
from wtforms import BooleanField, RadioField, SelectChoice, StringField, TelField
from wtforms.validators import Length

from console.actions import note
from console.base import Records, submitted_data
from console.erasing import after_erasure, question_for, what_it_covers
from models import Account
from runtime.accounts.mentions import nameless
from runtime.accounts.names import ERASED_MARK
from runtime.accounts.passes import is_person
from runtime.accounts.passwords import generate_password
from runtime.accounts.sign_ins import ROLES
from runtime.erasure.carrying_out import erase_person
from runtime.erasure.scope import Scope, require_player
from runtime.services import services
from runtime.web.forms import BaseForm, clean, required
from runtime.web.identity import require_sign_in, start_session
from runtime.web.questions import require_as_asked
from scenarios.state import Role
from scenarios.wording import Action

ERASED = Action("account.erased", "Erased the personal data of one person, who is now %(number)s")

ROLE_NAMES = {
    Role.PLAYER: lazy_gettext("Player"),
    Role.MODERATOR: lazy_gettext("Moderator"),
    Role.ORGANISER: lazy_gettext("Organiser"),
}


class AccountForm(BaseForm):
    login = StringField(lazy_gettext("Login"), [required()], [clean], render_kw={"autocomplete": "off"})
    name = StringField(lazy_gettext("Name (optional)"), [Length(max=120)], [clean])
    phone = TelField(lazy_gettext("Phone number (optional)"), filters=[clean])
    role = RadioField(
        lazy_gettext("Role"),
        choices=[SelectChoice(role.value, name) for role, name in ROLE_NAMES.items()],
        description=lazy_gettext("A moderator confirms results and watches the board, but sees no codes or answers."),
    )
    password = StringField(lazy_gettext("New password"), render_kw={"autocomplete": "off"})
    blocked = BooleanField(lazy_gettext("Blocked: signed out, and cannot sign in"))


class AccountRecords(Records[Account]):
    icon = "person"
    form = AccountForm
    can_delete = False
    edit_template = "console/account.html"
    create_label = lazy_gettext("New account")
    empty_text = lazy_gettext("Players appear here as they register.")
    column_list = ("login", "name", "role", "phone")
    column_labels = {
        "login": lazy_gettext("Login"),
        "name": lazy_gettext("Name"),
        "role": lazy_gettext("Role"),
        "phone": lazy_gettext("Phone number"),
    }
    column_formatters = {
        "role": lambda _view, _context, account, _name: (
            gettext("Blocked") if account.blocked else ROLE_NAMES[account.role]
        )
    }
    column_searchable_list = ("login", "name", "phone")
    column_default_sort = "login_key"

    def __init__(self) -> None:
        super().__init__(Account, lazy_gettext("People"), endpoint="people")

    def get_query(self) -> "ModelSelect[Account]":
        return Account.select().where(~Account.login.startswith(ERASED_MARK), is_person())

    def form_for(self, row: Account) -> BaseForm:
        form = AccountForm(submitted_data(), obj=row)
        if row.id:
            del form.login
            form.password.description = gettext("Leave it empty to keep the present one.")
        else:
            del form.blocked
            form.password.description = gettext("Leave it empty, and Smena will make one up.")
        return form

    def requested_row(self) -> Account:
        row = super().requested_row()
        return abort(404) if row.login.startswith(ERASED_MARK) or row.role not in ROLES else row

    def page_context(self, row: Account) -> dict[str, Any]:
        return {"heading": row.login}

    def save(self, form: AccountForm, row: Account) -> None:
        accounts, role = services().accounts, Role(form.role.data)
        if not row.id:
            password = form.password.data or generate_password(groups=2 if role is Role.PLAYER else 3)
            account = accounts.create(form.login.data or "", password, role, form.phone.data, name=form.name.data)
            if not form.password.data:
                text = gettext("The password of %(login)s is %(password)s", login=account.login, password=password)
                flash(text, "warning")
            return
        editor = require_sign_in()
        accounts.check_phone(form.phone.data, row)
        accounts.change_access(row, password=form.password.data or None, role=role, blocked=form.blocked.data)
        accounts.change_details(row, form.name.data, form.phone.data)
        if editor.account == row and not accounts.resolve(editor.secret):
            start_session(accounts.issue(row))

    @expose("/erase/", methods=("GET", "POST"))
    def erase(self) -> ResponseReturnValue:
        require_player(account := self.requested_row())
        if request.method == "POST" and request.form.get("understood"):
            require_as_asked(question_for(Scope.of_person(account)))
            erased = erase_person(services(), account)
            note(ERASED(number=nameless(account.id)))
            flash(gettext("The personal data is erased. The results stay."), "success")
            after_erasure(erased)
            return redirect(self.back_url(account))
        page: str = self.render("console/erase_person.html", row=account, **what_it_covers(Scope.of_person(account)))
        return page
