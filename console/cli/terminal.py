"""What the subcommands share."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Flask

from runtime.database.transactions import connection
from runtime.i18n import translate
from runtime.settings import default_language
from scenarios.refusals import Text

AppFactory = Callable[..., Flask]


def words(text: Text) -> str:
    return translate(text, default_language())


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help=words(Text("the data folder (default: smena-data)")))


@contextmanager
def inside(app: Flask) -> Iterator[None]:
    with app.app_context(), connection():
        yield
