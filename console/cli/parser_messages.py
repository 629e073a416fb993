"""argparse's own words, in the terminal's language."""

import argparse

from runtime.i18n import catalogue
from runtime.settings import default_language
from scenarios.refusals import Text

# Spelt as argparse spells them, less the white space at their ends. It fills in the places itself.
MESSAGES = {
    text.template
    for text in (
        Text("usage:"),
        Text("options"),
        Text("positional arguments"),
        Text("show this help message and exit"),
        Text("%(prog)s: error: %(message)s"),
        Text("argument %(argument_name)s: %(message)s"),
        Text("the following arguments are required: %s"),
        Text("unrecognized arguments: %s"),
        Text("expected one argument"),
        Text("invalid %(type)s value: %(value)r"),
        Text("invalid choice: %(value)r (choose from %(choices)s)"),
    )
}


def _translated(message: str | None) -> str | None:
    if message is None or (bare := message.strip()) not in MESSAGES:
        return message
    return message.replace(bare, catalogue(default_language()).gettext(bare))


def install() -> None:
    """argparse has no setting for this: it asks `gettext` for compiled catalogues, which Python does not ship."""
    vars(argparse)["_"] = _translated
