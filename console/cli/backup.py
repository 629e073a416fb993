"""`smena backup` and `smena restore`. Neither asks anything unless told to, so that both can run from a script."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path
from typing import Any

from console.cli.terminal import AppFactory, add_data_option, words
from runtime import zones
from runtime.backups.making import back_up
from runtime.backups.restoring import restore
from runtime.backups.safeguards import Contents, OnPercent
from runtime.backups.stored_backups import dated_name
from runtime.settings import Settings
from scenarios.refusals import Invalid, Text


def add_parser(subparsers: Any) -> None:
    making = subparsers.add_parser("backup", help=words(Text("save the database, media and keys in one file")))
    _add_options(making)
    making.set_defaults(run=_back_up)
    restoring = subparsers.add_parser("restore", help=words(Text("bring a backup back")))
    _add_options(restoring)
    restoring.add_argument("--force", action="store_true", help=words(Text("replace the data that is there")))
    restoring.set_defaults(run=_restore)


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    stdin_help = words(Text("read the backup’s passphrase from standard input"))
    parser.add_argument("--passphrase-stdin", action="store_true", help=stdin_help)
    add_data_option(parser)


def _back_up(options: Namespace, create_app: AppFactory) -> int:
    settings, now = Settings.from_environment(options.data), zones.system_clock()
    passphrase = _passphrase(options, twice=True)
    target = Path(os.path.realpath(options.file))
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises for a folder that may not be read)
        target /= dated_name(now, settings.timezone)
    with _progress() as on_percent:
        contents = back_up(settings, target, now, passphrase, on_percent)
    print(words(Text("The backup is in %(path)s.", path=target)), _summary(contents))
    if not contents.accounts:
        print(words(Text("It has no accounts. Is %(path)s the right data folder?", path=settings.data)))
    elif passphrase:
        print(words(Text("It is encrypted. Without the passphrase nobody can restore it.")))
    else:
        print(words(Text("It is not encrypted, and holds names, phones and keys. Keep it safe.")))
    return 0


def _restore(options: Namespace, create_app: AppFactory) -> int:
    settings = Settings.from_environment(options.data)
    passphrase = _passphrase(options, twice=False)
    with _progress() as on_percent:
        contents, kept = restore(settings, options.file, passphrase, overwrite=options.force, on_percent=on_percent)
    made_at = f"{zones.to_local(contents.made_at, settings.timezone):%Y-%m-%d %H:%M}"
    print(words(Text("Restored the backup of %(time)s.", time=made_at)), _summary(contents))
    if kept:
        print(words(Text("The old data is in %(path)s. Delete that folder when all is well.", path=kept)))
    return 0


def _passphrase(options: Namespace, *, twice: bool) -> str | None:
    if not options.passphrase_stdin:
        return os.environ.get("SMENA_BACKUP_PASSPHRASE") or None
    if not sys.stdin.isatty():
        passphrase = sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    else:
        passphrase = getpass(words(Text("Passphrase")) + ": ")
        if twice and getpass(words(Text("The passphrase again")) + ": ") != passphrase:
            raise Invalid("bad_passphrase", Text("The two passphrases differ."))
    if not passphrase:
        raise Invalid("bad_passphrase", Text("The passphrase is empty."))
    return passphrase


def _summary(contents: Contents) -> str:
    text = Text(
        "Accounts: %(accounts)s. Games: %(games)s. Media files: %(files)s.",
        accounts=contents.accounts,
        games=contents.games,
        files=contents.media_files,
    )
    return words(text)


@contextmanager
def _progress() -> Iterator[OnPercent]:
    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"{line:4}", end="\r", file=sys.stderr, flush=True)

    try:
        yield lambda percent: show(f"{percent}%")
    finally:
        show("")
