"""What people read in place of a stored name."""

from flask_babel import get_locale

from runtime.i18n import translate
from scenarios.refusals import Text


def team_title(name: str) -> str:
    return team_title_in(str(get_locale() or "en"), name)


def team_title_in(language: str, name: str) -> str:
    """A bare number would not read as a team, least of all between a place and a score."""
    return translate(Text("Team %(team)s", team=name), language) if name.isdigit() else name
