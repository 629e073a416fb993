"""The page that says what each game is for, and leads to its form."""

from flask import url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.base import Page
from console.kinds import GAMES
from console.plugin import ConsoleGame
from runtime.kinds.registry import KINDS
from runtime.site_profile import SiteProfile, site_profile


def offered_games(site: SiteProfile) -> list[ConsoleGame]:
    """Those that are on and that an organiser writes. The ones that she is led to come first."""
    written = [game for game in GAMES if KINDS[game.kind].file and site.is_on(KINDS[game.kind])]
    return sorted(written, key=lambda game: game.first_step is None)


def new_game_url(site: SiteProfile) -> str:
    """With one game there is nothing to choose."""
    offered = offered_games(site)
    return url_for(f"{offered[0].kind}.create_view" if len(offered) == 1 else "new_game.index")


class NewGame(Page):
    section = "admin"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Create a game"), endpoint="new_game", url="new-game")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        page: str = self.render("console/new_game.html", offered=offered_games(site_profile()))
        return page
