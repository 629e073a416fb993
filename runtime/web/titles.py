"""What people read in place of a stored name."""

from flask_babel import gettext


def team_title(name: str) -> str:
    """A bare number would not read as a team, least of all between a place and a score."""
    return str(gettext("Team %(team)s", team=name)) if name.isdigit() else name
