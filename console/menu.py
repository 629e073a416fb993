"""The console's menu: which views it lists, in what groups and order."""

from collections.abc import Callable
from typing import NamedTuple

from flask_admin import Admin, BaseView
from flask_babel import gettext

from console.kinds import GAMES
from models import Shift
from runtime.kinds.registry import KINDS
from runtime.site_profile import SiteProfile
from runtime.web.branding import shown_profile

MOST_GAME_LINES = 6


class MenuLine(NamedTuple):
    name: str
    endpoint: str
    icon: str
    get_url: Callable[[], str]
    is_folded: bool = False  # under “More”


def menu_groups(admin: Admin) -> list[tuple[str, list[MenuLine]]]:
    """Each group's heading and the lines that the reader may open. A view that is not named here joins the games."""
    # Flask-Admin has no public way from the application, or from an item of its menu, to a view.
    views = [item._view for item in admin.menu() if item.is_visible() and item.is_accessible()]
    site = shown_profile()
    unused, off = _unused(site), {name for name, kind in KINDS.items() if not site.is_on(kind)}
    lines = {
        view.endpoint: MenuLine(view.name, view.endpoint, view.icon, view.menu.get_url)
        for view in views
        if view.endpoint not in unused and getattr(view, "of_kind", None) not in off  # an outside view has no kind
    }

    def take(*endpoints: str) -> list[MenuLine]:
        return [lines.pop(endpoint) for endpoint in endpoints if endpoint in lines]

    first, camp, upkeep = take("admin"), take("shifts", "teams", "people"), take("reach", "audit", "server", "settings")
    if len(lines) > MOST_GAME_LINES:
        rare = [view.endpoint for view in views if view.endpoint in lines and not _is_everyday(view, site)]
        lines |= {endpoint: lines[endpoint]._replace(is_folded=True) for endpoint in rare}
    groups = [
        ("", first),
        (gettext("Camp") if site.is_camp else gettext("Players"), camp),
        (gettext("Games"), list(lines.values())),
        (gettext("Upkeep"), upkeep),
    ]
    return [(heading, found) for heading, found in groups if found]


def _is_everyday(view: BaseView, site: SiteProfile) -> bool:
    """In a camp, the list of a game that an organiser is led to write. Elsewhere, all of the site's own game."""
    if site.is_camp:
        return any(game.first_step and game.kind == view.endpoint for game in GAMES)
    kind = KINDS.get(getattr(view, "of_kind", ""))
    return kind is not None and site.purpose in kind.suits


def _unused(site: SiteProfile) -> set[str]:
    if site.is_camp or Shift.select().exists():
        return set()
    has_team_games = any(kind.takes_teams and site.is_on(kind) for kind in KINDS.values())
    return {"shifts"} if has_team_games else {"shifts", "teams"}
