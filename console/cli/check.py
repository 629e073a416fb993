"""`smena check`: read a file as an import would, with no server, and store nothing."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from console.cli.terminal import AppFactory, words
from console.importing.reading import FILE_BYTES, Unreadable, report
from console.importing.subjects import Subject
from console.kinds import GAMES
from console.shifts import roster_file
from runtime.settings import default_language
from scenarios.refusals import Text

SUBJECTS = {name: subject for game in GAMES for name, subject in game.checks.items()} | {
    "roster": Subject(roster_file.read_roster, roster_file.summary)
}


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("check", help=words(Text("read a file as an import would, and store nothing")))
    parser.add_argument("subject", choices=SUBJECTS)
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help=words(Text("print the items and the problems as JSON")))
    parser.set_defaults(run=run)


def run(options: Namespace, create_app: AppFactory) -> int:
    subject = SUBJECTS[options.subject]
    try:
        with options.file.open("rb") as file:
            found = report(subject.read, file.read(FILE_BYTES + 1), default_language())
    except OSError as error:
        message = Text("Cannot open %(path)s: %(cause)s", path=options.file, cause=error.strerror)
        found = {"items": [], "problems": [Unreadable(message).problem.in_words(default_language())]}
    if options.json:
        print(json.dumps(found, ensure_ascii=not _prints_utf8()))
    else:
        for number, item in enumerate(found["items"], start=1):
            print(f"{number}. {subject.summary(item)}")
        for problem in [*found.get("notices", ()), *found["problems"]]:
            print(f"{problem['where']}: {problem['message']}")
        print(words(Text("Read: %(items)s. Problems: %(problems)s.", **{key: len(found[key]) for key in found})))
    return 1 if found["problems"] else 0


def _prints_utf8() -> bool:
    return sys.stdout.encoding.lower() == "utf-8"
