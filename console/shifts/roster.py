"""What an organiser does to a roster: add one player, move or remove some, replace cards, export it."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext

from console.actions import note
from console.games import game_url, require_draft
from console.shifts.overview import NO_TEAM, Enrolled, guests_of, picked, roster_of, shift_url, teams_of
from console.shifts.page import ShiftPage
from console.shifts.stale_ticks import require_seen
from console.spreadsheets import spreadsheet
from models import Game, Shift, Team
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row, no_such_game
from runtime.game_teams import add_teams
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.divisions import divisions_of
from runtime.shifts.enrolment import add_to_roster, enrol, enrolled_text, move, take_off_roster
from runtime.shifts.finding import require_open
from runtime.shifts.people import Person, checked
from runtime.web.forms import clean, local_target
from runtime.web.language import explain
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.wording import Action

MOST_CARDS_IN_A_LINK = 300

DOWNLOADED = Action("roster.downloaded", "Downloaded the roster of “%(shift)s”")
ENROLLED_ONE = Action("roster.enrolled_one", "Enrolled %(person)s in “%(shift)s”")
TAKEN_OFF = Action("roster.taken_off", "Took players off the roster of “%(shift)s”: %(count)s")
MOVED = Action("roster.moved", "Moved %(person)s to the team “%(team)s”")
CARD_REPLACED = Action("roster.card_replaced", "Replaced the login card of %(person)s")
TEAMS_ADDED = Action("game.teams_added", "Added the shift’s teams to the game")
OPENED_TO_ALL = Action("game.opened_to_all", "Opened the game to everyone")


class RosterActions(ShiftPage):
    def __init__(self) -> None:
        super().__init__(endpoint="roster", url="shifts/roster")

    @expose("/")
    def export(self, shift: Shift) -> ResponseReturnValue:
        widths = {gettext("Name"): 32, gettext("Login"): 20, gettext("Team"): 20, gettext("Phone number"): 18}
        rows = [[p.account.name, p.account.login, p.team, p.account.phone or ""] for p in roster_of(shift)]
        named = divisions_of(shift)
        if divisions := {team.name: named[team.id] for team in teams_of(shift) if team.id in named}:
            widths[gettext("Division")] = 18
            rows = [[name, login, team, phone, divisions.get(team, "")] for name, login, team, phone in rows]
        note(DOWNLOADED(shift=shift.name))
        return spreadsheet(shift.name, request.args.get("format", "xlsx"), widths, rows)

    @expose("/add", methods=("POST",))
    def add(self, shift: Shift) -> ResponseReturnValue:
        smena = services()
        typed = Person(**{name: clean(request.form.get(name)) for name in ("name", "login", "team")})
        try:
            with transaction():
                (account,) = enrol(smena, shift, [checked(typed, smena.settings.timezone)], by_name=False)
        except Refusal as refusal:
            return self.render(
                "console/shifts/add.html", shift=shift, teams=teams_of(shift), refusal=explain(refusal)
            ), 400
        smena.teams.changed()
        note(ENROLLED_ONE(shift=shift.name), person=account)
        return redirect(url_for("cards.sheets", shift=shift.id, account=account))

    @expose("/guests", methods=("POST",))
    def enrol_guests(self, shift: Shift) -> ResponseReturnValue:
        require_open(shift, services().clock())
        with transaction():
            add_to_roster(services(), shift, guests := [guest.id for guest in guests_of(shift)])
        note(enrolled_text(shift, len(guests)))
        return _done(shift)

    @expose("/move", methods=("POST",))
    def move(self, shift: Shift) -> ResponseReturnValue:
        people, wanted = _ticked(shift, Text("Move the ticked players anyway?"), MOVED), request.form.get("to")
        teams: dict[str | None, Team | None] = {NO_TEAM: None, **{str(team.id): team for team in teams_of(shift)}}
        if wanted not in teams:
            raise Invalid("invalid", Text("Choose the team to move them to."))
        team = teams[wanted]
        with transaction():
            move(shift, [person.account.id for person in people], team)
            _note_each(people, MOVED(team=team.name if team else "—"))
        services().teams.changed()
        return _done(shift)

    @expose("/remove", methods=("POST",))
    def remove(self, shift: Shift) -> ResponseReturnValue:
        people = _ticked(shift, Text("Take the ticked players off the roster anyway?"), MOVED, CARD_REPLACED)
        accounts = [person.account.id for person in people]
        with transaction():
            take_off_roster(shift, accounts)
        note(TAKEN_OFF(shift=shift.name, count=len(accounts)))
        services().accounts.on_sign_out()
        services().teams.changed()
        return _done(shift)

    @expose("/reissue", methods=("POST",))
    def reissue(self, shift: Shift) -> ResponseReturnValue:
        people = _ticked(shift, Text("Replace the ticked players’ cards again?"), CARD_REPLACED)
        Cards(services()).reissue([person.entry for person in people])
        with transaction():
            _note_each(people, CARD_REPLACED())
        flash(gettext("The old cards no longer work. Here are the new ones."), "success")
        accounts = [person.account.id for person in people] if len(people) <= MOST_CARDS_IN_A_LINK else []
        return redirect(url_for("cards.sheets", shift=shift.id, account=accounts))

    @expose("/games/<int:game_id>/teams", methods=("POST",))
    def add_teams_to(self, shift: Shift, game_id: int) -> ResponseReturnValue:
        if not KINDS[(game := _game_of(shift, game_id)).kind].takes_teams:
            raise no_such_game()
        with transaction():
            require_draft(game.id)
            add_teams(game, teams_of(shift))
        note(TEAMS_ADDED(), game=game.id)
        return redirect(game_url(game.id))

    @expose("/games/<int:game_id>/open", methods=("POST",))
    def open_to_all(self, shift: Shift, game_id: int) -> ResponseReturnValue:
        with transaction():
            Game.update(roster_only=False).where(Game.id == _game_of(shift, game_id).id).execute()
        note(OPENED_TO_ALL(), game=game_id)
        return redirect(game_url(game_id))


def _game_of(shift: Shift, game_id: int) -> Game:
    if (game := find_row(game_id)).shift_id != shift.id:
        raise no_such_game()
    return game


def _ticked(shift: Shift, anyway: Text, *undone: Action) -> list[Enrolled]:
    """Asks `anyway` first if a colleague has just done to them something that this action would undo."""
    require_open(shift, services().clock())
    if not request.form.getlist("account", type=int):
        raise Invalid("invalid", Text("Tick at least one player first."))
    if not (people := picked(roster_of(shift))):
        raise Invalid("invalid", Text("The ticked players are no longer on the roster."))
    require_seen([person.account.id for person in people], anyway, *undone)
    return people


def _note_each(people: list[Enrolled], text: Text) -> None:
    for person in people:
        note(text, person=person.account.id)


def _done(shift: Shift) -> ResponseReturnValue:
    flash(gettext("Saved."), "success")
    return redirect(local_target(request.form.get("next")) or shift_url(shift))
