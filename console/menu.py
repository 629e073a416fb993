"""The console's menu: which views it lists, in what groups and order."""

from typing import Any

from flask_admin import Admin
from flask_babel import gettext


def menu_groups(admin: Admin) -> list[tuple[str, list[Any]]]:
    """Each group's heading and the lines that the reader may open. A view that is not named here joins the games."""
    lines = {line._view.endpoint: line for line in admin.menu() if line.is_visible() and line.is_accessible()}

    def take(*endpoints: str) -> list[Any]:
        return [lines.pop(endpoint) for endpoint in endpoints if endpoint in lines]

    first, camp, upkeep = take("admin"), take("shifts", "teams", "people"), take("audit", "server", "settings")
    groups = [
        ("", first),
        (gettext("Camp"), camp),
        (gettext("Games"), list(lines.values())),
        (gettext("Upkeep"), upkeep),
    ]
    return [(heading, found) for heading, found in groups if found]
