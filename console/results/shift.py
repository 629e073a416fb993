"""A shift's table, with what counts in it, its awards and its divisions."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.paging import paged
from console.results import counting, divisions, sheets
from console.results.awards import AwardForm, receipt, taking_back
from console.results.counting import STANDINGS_SAVED as STANDINGS_SAVED
from console.results.counting import SWITCHES as SWITCHES
from console.results.counting import CountingForm as CountingForm
from console.results.counting import PlacePointsForm as PlacePointsForm
from console.results.game import projector_controls
from models import Game, Shift, ShiftAward
from runtime.database.transactions import transaction
from runtime.giving_way import giving_way
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.shifts.divisions import divisions_of
from runtime.shifts.finding import current_shift
from runtime.standings import awards, projector_links
from runtime.standings.counting import COUNTED as COUNTED
from runtime.standings.counting import LEFT_OUT as LEFT_OUT
from runtime.standings.counting import MOST_PLACES as MOST_PLACES
from runtime.standings.counting import MOST_POINTS as MOST_POINTS
from runtime.standings.counting import chosen_counting, set_counting
from runtime.standings.inputs import counts_as_it_stands, roster_of
from runtime.standings.shift import Standings, games_in, standings_of
from runtime.web.forms import local_target, nothing_submitted
from runtime.web.identity import require_sign_in
from runtime.web.language import say
from runtime.web.questions import require_as_asked
from runtime.web.versions import versioned
from scenarios.refusals import Refusal
from scenarios.state import Status
from scenarios.wording import Action

PLAYERS_ON_A_PAGE = 50
GAMES_IN_VIEW = 10
AWARDS_IN_VIEW = 5

LINK_RENEWED = Action("shift.projector_link_renewed", "Renewed the projector’s link for the shift “%(shift)s”")
SHOWN = Action("shift.standings_shown", "Showed the standings of “%(shift)s” to its players")
HIDDEN = Action("shift.standings_hidden", "Hid the standings of “%(shift)s” from its players")


class StandingsPage(Page):
    section = "shifts"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Standings of the shift"), endpoint="standings")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        shift = current_shift(services().clock()) or Shift.select().order_by(Shift.id.desc()).first()
        return redirect(url_for(".show", shift_id=shift.id) if shift else url_for("admin.index"))

    @expose("/<int:shift_id>", methods=("GET", "POST"))
    def show(self, shift_id: int) -> ResponseReturnValue:
        shift, form = find_or_404(Shift, shift_id), _counting_form(shift_id)
        if form.submitted():
            try:
                counting.save(form, shift)
                return _saved(shift, gettext("Saved."))
            except Refusal as refusal:
                form.show(refusal)
        return self._page(find_or_404(Shift, shift_id), form, AwardForm())

    @expose("/games/<int:game_id>/count", methods=("POST",))
    def count(self, game_id: int) -> ResponseReturnValue:
        set_counting(game_id, True, None, **_by_whom())
        return _saved(find_or_404(Shift, find_or_404(Game, game_id).shift_id or 0), gettext("Saved."))

    @expose("/<int:shift_id>/awards", methods=("POST",))
    def award(self, shift_id: int) -> ResponseReturnValue:
        shift, form = find_or_404(Shift, shift_id), AwardForm(submitted_data())
        if form.submitted():
            try:
                with transaction():
                    whom = form.receiver(shift)
                    awards.give(shift, whom, form.hundredths, form.reason.data or "", **_by_whom())
                return _saved(shift, receipt(whom, form.hundredths))
            except Refusal as refusal:
                form.show(refusal)
        with nothing_submitted():
            return self._page(shift, _counting_form(shift_id), form)

    @expose("/awards/<int:award_id>/take-back", methods=("POST",))
    def take_back(self, award_id: int) -> ResponseReturnValue:
        award = find_or_404(ShiftAward, award_id)
        require_as_asked(taking_back(award))
        awards.take_back(award, **_by_whom())
        return _saved(award.shift, gettext("Taken back."))

    @expose("/<int:shift_id>/line")
    def line(self, shift_id: int) -> ResponseReturnValue:
        shift, player = find_or_404(Shift, shift_id), request.args.get("player", type=int)
        standings = standings_of(shift)
        line = standings.player_line(player) if player else standings.team_line(request.args.get("team"))
        if line is None:  # it may have had nothing but an award, which was just taken back
            return redirect(url_for(".show", shift_id=shift_id))
        return str(self.render("console/results/line.html", shift=shift, standings=standings, line=line, player=player))

    @expose("/<int:shift_id>/divisions", methods=("GET", "POST"))
    def divide(self, shift_id: int) -> ResponseReturnValue:
        shift = find_or_404(Shift, shift_id)
        form = versioned(f"divisions:{shift_id}", lambda: divisions.form_for(shift))
        if form.submitted():
            divisions.save(form, shift)
            return _saved(shift, gettext("Saved."))
        teams, known = divisions.teams_of(shift), sorted(set(divisions_of(shift).values()))
        page: str = self.render("console/results/divisions.html", shift=shift, form=form, teams=teams, known=known)
        return page, 400 if request.method == "POST" else 200

    @expose("/<int:shift_id>/shown", methods=("POST",))
    def show_to_players(self, shift_id: int) -> ResponseReturnValue:
        shift, shown = find_or_404(Shift, shift_id), "shown" in request.form
        with transaction():
            Shift.update(standings_shown=shown).where(Shift.id == shift_id).execute()
            note((SHOWN if shown else HIDDEN)(shift=shift.name))
        return _saved(
            shift, gettext("Players see the table now.") if shown else gettext("Players no longer see the table.")
        )

    @expose("/<int:shift_id>/export.<extension>")
    def export(self, shift_id: int, extension: str) -> ResponseReturnValue:
        shift = find_or_404(Shift, shift_id)
        write = {"players": sheets.of_players, "people": sheets.of_people}.get(
            request.args.get("by", ""), sheets.of_teams
        )
        return write(shift, standings_of(shift), extension)

    @expose("/<int:shift_id>/link", methods=("POST",))
    def renew_link(self, shift_id: int) -> ResponseReturnValue:
        shift = find_or_404(Shift, shift_id)
        projector_links.renew(shift)
        note(LINK_RENEWED(shift=shift.name))
        return _saved(shift, gettext("The old link no longer works. Here is the new one."))

    def _page(self, shift: Shift, form: CountingForm, award_form: AwardForm) -> ResponseReturnValue:
        games, standings = list(games_in(shift)), standings_of(shift)
        given = [(award, who) for who, own in standings.given.items() for award in own]
        page: str = self.render(
            "console/results/shift.html",
            shift=shift,
            form=form,
            award_form=award_form,
            games=games,
            offered=counting.games_offered(shift),
            switches=SWITCHES,
            standings=standings,
            notices=_notices(games, standings),
            first_column=max(len(standings.columns) - GAMES_IN_VIEW, 0),
            players=paged(standings.players, PLAYERS_ON_A_PAGE, "page"),
            teams=divisions.teams_of(shift),
            roster=sorted((name or login, login, account) for account, login, _, name in roster_of(shift.id)),
            latest_awards=sorted(given, key=lambda pair: pair[0].id, reverse=True)[:AWARDS_IN_VIEW],
            award_count=len(given),
        )
        return page, 400 if request.method == "POST" else 200


def _counting_form(shift_id: int) -> CountingForm:
    return versioned(f"standings:{shift_id}", lambda: counting.form_for(find_or_404(Shift, shift_id)))


def _by_whom() -> dict[str, int]:
    return {"actor": require_sign_in().account.id, "now": services().clock()}


def _saved(shift: Shift, message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(local_target(request.form.get("next")) or url_for(".show", shift_id=shift.id))


def _notices(games: list[Game], standings: Standings) -> list[tuple[Game, str]]:
    """Why a ticked game does not give what the organiser may expect."""
    found, in_table = [], {game.id for game in standings.games}
    for game in giving_way(game for game in games if game.counted):
        is_live = game.status == Status.ACTIVE and counts_as_it_stands(game)
        if game.finished_at and game.id not in in_table and projector_controls(game).frozen_at:
            found.append((game, gettext("“%(title)s” is frozen. It will count once you reveal it.", title=game.title)))
        elif is_live and game.suspended_at:
            found.append((game, f"{game.title}: {gettext('Stopped by a fault')}"))
        elif is_live and projector_controls(game).frozen_at:
            found.append((game, gettext("“%(title)s” is frozen, and counts as it stood then.", title=game.title)))
        if chosen_counting(game).by == "score" and (why := KINDS[game.kind].why_not_by_score(game)):
            found.append((game, f"{game.title}: {say(why)}"))
    return found
