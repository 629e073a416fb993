"""The steps that lead a new organiser to the end of their first game, for each purpose of the server."""

from typing import NamedTuple

from flask import url_for
from flask_babel import gettext
from peewee import ModelSelect

from console.games import game_url
from console.kinds import GAMES
from console.new_game import new_game_url, offered_games
from models import Account, Game, RosterEntry, Shift
from runtime.games import by_staff
from runtime.kinds.registry import KINDS
from runtime.site_profile import Purpose, SiteProfile
from runtime.web.language import say
from runtime.web.links import shareable
from scenarios.state import Role, Status


class Step(NamedTuple):
    done: bool
    text: str
    url: str


def own_games() -> "ModelSelect[Game]":
    return Game.select().where(~Game.is_demo, Game.listed, ~Game.practice, by_staff()).order_by(Game.id)


def first_steps(site: SiteProfile, shift: Shift | None, *, backed_up: bool) -> list[Step]:
    """They go once the first game is backed up, or a second one is over."""
    played = own_games().where(Game.status == Status.FINISHED).count()
    leading = next((each for each in GAMES if each.first_step and site.is_on(KINDS[each.kind])), None)
    if played > 1 or (played and backed_up) or not (leading and leading.first_step):
        return []
    announced = own_games().where(Game.status.not_in([Status.DEVELOP, Status.CANCELLED])).first()
    game = announced or own_games().where(Game.status == Status.DEVELOP).first()
    game_page = game_url(game.id) if game else new_game_url(site)
    has_a_choice = len(offered_games(site)) > 1
    words = gettext("Choose your first game, and prepare it") if has_a_choice else say(leading.first_step)
    writing = Step(game is not None, words, game_page)
    if site.is_camp:
        backup = Step(backed_up, gettext("Make a backup, and keep it on another disk"), url_for("server.index"))
        announcing = Step(
            announced is not None, gettext("Rehearse it, print what it needs, and announce it"), game_page
        )
        return [*_roster_steps(shift), writing, announcing, _counting(shift), backup]
    naming = Step(bool(site.name), gettext("Give the site its name, logo and colour"), url_for("settings.index"))
    announcing = Step(announced is not None, gettext("Give it a cover, announce it, and share its link"), game_page)
    backup = Step(backed_up, gettext("Make a backup, and download it"), url_for("server.index"))
    moderators = [_moderators()] if site.purpose is Purpose.LEAGUE else []
    return [naming, writing, *moderators, _going_online(), announcing, backup]


def _going_online() -> Step:
    return Step(
        (shareable() or "").startswith("https://"),
        gettext("Put the site on the internet, with HTTPS"),
        url_for("guide.show", topic="site", _anchor="online"),
    )


def _import_url(shift: Shift | None) -> str:
    return url_for("roster_import.index", shift=shift and shift.id)


def _roster_steps(shift: Shift | None) -> list[Step]:
    roster = Account.select().join(RosterEntry).where(RosterEntry.shift == shift)
    return [
        Step(roster.exists(), gettext("Import the roster from a spreadsheet: names and teams"), _import_url(shift)),
        Step(
            roster.where(Account.seen_at.is_null(False)).exists(),
            gettext("Print the login cards, and try one with a phone"),
            url_for("cards.sheets", shift=shift.id) if shift else _import_url(shift),
        ),
    ]


def _counting(shift: Shift | None) -> Step:
    return Step(
        own_games().where(Game.counted).exists(),
        gettext("Choose the games that count in the shift’s standings"),
        url_for("standings.show", shift_id=shift.id) if shift else _import_url(shift),
    )


def _moderators() -> Step:
    there_are_some = Account.select().where(Account.role == Role.MODERATOR, ~Account.is_demo).exists()
    return Step(there_are_some, gettext("Add the moderators who will judge disputes"), url_for("people.index_view"))
