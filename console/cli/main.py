"""The `smena` command. Each module here adds its subcommand, whose `run` returns the exit status."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from console.cli import backup, check, parser_messages, serve, user
from console.cli.terminal import AppFactory, words
from runtime.i18n import explain
from runtime.settings import default_language
from scenarios.refusals import Refusal, Text

SUBCOMMANDS = (serve, user, check, backup)


def run(arguments: Sequence[str], create_app: AppFactory) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    parser_messages.install()
    parser = ArgumentParser("smena", description=words(Text("A server for the live games of a camp or a tournament.")))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in SUBCOMMANDS:
        module.add_parser(subparsers)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options, create_app)
    except Refusal as refusal:
        print(explain(refusal, default_language()), file=sys.stderr)
        return 1
    return status
