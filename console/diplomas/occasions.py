"""What diplomas are given for: a game, or a whole shift."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from flask import url_for
from flask_babel import gettext

from console.diplomas import recipients
from console.diplomas.recipients import EACH_DIVISION, Contestant
from console.results.game import projector_controls, rows_for_staff
from console.shifts.records import last_day_of
from models import Game, Shift
from runtime import zones
from runtime.services import services
from runtime.standings.shift import games_in, standings_of
from scenarios.state import Status

SIDES, MEMBERS, PLAYERS, NOMINATIONS = "sides", "members", "players", "nominations"


@dataclass(frozen=True, kw_only=True)
class Occasion:
    title: str
    day: date
    back_url: str
    shift: Shift | None
    is_whole_shift: bool
    offers: Mapping[str, str]  # who may get them, the usual choice first
    contestants: Callable[[str], list[Contestant]]  # for one of the offers
    divisions: list[str]
    usual_division: str = ""
    warning: str | None = None


def of_game(game: Game) -> Occasion:
    """An organiser who plays in a frozen game gets only the places that everyone has seen."""
    is_finished = game.status == Status.FINISHED and not game.suspended_at
    contestants = recipients.of_game(game, rows_for_staff(game.id)) if is_finished else []
    has_teams = any(each.members for each in contestants)
    offers = (
        {SIDES: gettext("Teams"), MEMBERS: gettext("Each member of a team")}
        if has_teams
        else {SIDES: gettext("Players")}
    )
    warning = None
    if not is_finished:
        warning = gettext("This game has no final places yet. Finish it first.")
    elif projector_controls(game).frozen_at:
        warning = gettext("The places are still hidden from players. Keep these sheets out of sight.")
    return Occasion(
        title=game.title,
        day=zones.to_local(game.finished_at or services().clock(), game.timezone).date(),
        back_url=url_for("results.show", game_id=game.id),
        shift=game.shift,
        is_whole_shift=False,
        offers=offers,
        contestants=lambda _who: contestants,
        divisions=sorted({each.division for each in contestants if each.division}),
        warning=warning,
    )


def of_shift(shift: Shift) -> Occasion:
    standings = standings_of(shift)
    divisions = [name for name in standings.divisions if name]
    offers = {SIDES: gettext("Teams"), MEMBERS: gettext("Each member of a team")} if standings.teams else {}
    finished = games_in(shift).where(Game.counted, Game.status == Status.FINISHED)
    frozen = [game.title for game in finished if game not in standings.columns and projector_controls(game).frozen_at]
    return Occasion(
        title=shift.name,
        day=last_day_of(shift) or zones.to_local(services().clock(), services().settings.timezone).date(),
        back_url=url_for("shifts.show", shift_id=shift.id),
        shift=shift,
        is_whole_shift=True,
        offers=offers | {PLAYERS: gettext("Players"), NOMINATIONS: gettext("Nominations")},
        contestants=lambda who: (recipients.of_players if who == PLAYERS else recipients.of_teams)(shift, standings),
        divisions=divisions,
        usual_division=EACH_DIVISION if divisions else "",
        warning=gettext("These places leave out what is still frozen: %(games)s.", games=", ".join(frozen))
        if frozen
        else None,
    )
