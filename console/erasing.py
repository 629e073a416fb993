"""What the console's erasures share: their question, what follows them, and the copies that they cannot reach."""

from typing import Any

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.base import Page
from models import Account, Departure, Entrant, Game, RosterEntry
from runtime.accounts.names import ERASED_MARK
from runtime.erasure.carrying_out import Erased, finish_unfinished, warnings_about
from runtime.erasure.copies import Copy, copies_of
from runtime.erasure.rewriting import rewrite_if_owed, waits_for_a_lull
from runtime.erasure.scope import Scope
from runtime.offload import offload
from runtime.services import services
from runtime.shifts.roster import ever_enrolled
from runtime.web.forms import local_target
from scenarios.refusals import Text
from scenarios.state import Role
from scenarios.wording import Action

COPY_DELETED = Action("copy.deleted", "Deleted the copy of the data %(name)s")


def data_copies() -> list[Copy]:
    return copies_of(services().settings.data)


def question_for(scope: Scope) -> list[Text]:
    """The page in short. An erasure goes ahead only while this reads as it did when the page was opened."""
    counts = {"people": scope.named().count(), "games": scope.made().count()}
    text = Text("Erase for good? People: %(people)s. Games that they made: %(games)s.", **counts)
    return [text, *warnings_about(services(), scope)]


def what_it_covers(scope: Scope) -> dict[str, Any]:
    """For templates/console/erasing.html."""
    facts = {
        "question": question_for(scope),
        "going": scope.named().count(),
        "made": scope.made().count(),
        "cancelled": scope.cancelled().count(),
        "warnings": warnings_about(services(), scope),
        "on_postgres": services().settings.on_postgres,
    }
    if not (shift := scope.shift):
        return facts
    enrolled = RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift)
    left = Departure.select(Departure.account).where(Departure.shift == shift, Departure.account.not_in(enrolled))
    played = Entrant.select(Entrant.account).join(Game).where(Game.shift == shift)
    staying = Account.select().where(Account.id.not_in(scope.people), ~Account.login.startswith(ERASED_MARK))
    theirs = ever_enrolled(Account.id, shift)
    return facts | {
        "left_early": scope.named().where(Account.id.in_(left)).count(),
        "kept": staying.where(theirs).count(),
        "outsiders": staying.where(Account.id.in_(played), ~theirs, Account.role == Role.PLAYER).count(),
    }


def after_erasure(erased: Erased) -> None:
    if erased.waits_for_a_lull:
        text = gettext(
            "The old text is gone from every page. A game is being played, so the database’s file will be cleared of "
            "it in the next break, or in six hours at the latest."
        )
        flash(text, "warning")
    elif not erased.off_the_disk:
        text = gettext(
            "The old text is gone from every page, but the database’s file could not be rewritten and still holds it. "
            "The disk may be full, or a backup running. Smena tries again every five minutes."
        )
        flash(text, "error")
    if copies := data_copies():
        text = gettext(
            "Copies that still hold the old data: %(count)s. The “Server” page lists them.", count=len(copies)
        )
        flash(text, "warning")


def finish_erasure() -> None:
    """Whatever is left of one that a crash, a full disk or a backup has got in the way of."""
    finish_unfinished(services())
    if not waits_for_a_lull(services().clock()):
        rewrite_if_owed()


class DataCopies(Page):
    section = "server"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Copies of the data"), endpoint="data_copies", url="server/copies")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(url_for("server.index", _anchor="copies"))

    @expose("/delete", methods=("POST",))
    def delete(self) -> ResponseReturnValue:
        name = request.form.get("name")
        copy = next((each for each in data_copies() if each.is_deletable and each.path.name == name), None) or abort(
            404
        )
        try:
            offload(copy.delete)
        except OSError as error:
            flash(gettext("Cannot delete %(path)s: %(cause)s", path=copy.path, cause=error.strerror), "error")
        else:
            note(COPY_DELETED(name=name))
            flash(gettext("Deleted."), "success")
        return redirect(local_target(request.form.get("next")) or url_for(".index"))
