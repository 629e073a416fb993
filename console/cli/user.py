"""`smena user`: add an account, or give one a new password. It works while the server runs."""

import sys
from argparse import Namespace
from typing import Any

from console.actions import CREATED_IN_TERMINAL, PASSWORD_SET_IN_TERMINAL, ROLE_NAMES
from console.cli.terminal import AppFactory, add_data_option, inside, words
from runtime import audit
from runtime.accounts.names import find_account
from runtime.accounts.passwords import generate_password
from runtime.accounts.sign_ins import ROLES
from runtime.services import services
from runtime.settings import Settings
from scenarios.refusals import NotFound, Text
from scenarios.state import Role


def add_parser(subparsers: Any) -> None:
    user = subparsers.add_parser("user", help=words(Text("add an account or reset a password")))
    actions = user.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help=words(Text("create an account")))
    add.add_argument("--role", required=True, choices=[role.value for role in ROLES])
    add.set_defaults(action=_add)
    reset = actions.add_parser("reset", help=words(Text("set a new password and lift any block")))
    reset.set_defaults(action=_reset)
    for parser in (add, reset):
        parser.add_argument("login", metavar="LOGIN")
        stdin_help = words(Text("read the password from standard input instead of making one up"))
        parser.add_argument("--password-stdin", action="store_true", help=stdin_help)
        add_data_option(parser)
        parser.set_defaults(run=run)


def run(options: Namespace, create_app: AppFactory) -> int:
    password = sys.stdin.readline().rstrip("\r\n") if options.password_stdin else generate_password()
    with inside(create_app(Settings.from_environment(options.data))):
        options.action(options, password)
    if options.password_stdin:
        print(words(Text("Saved.")))
    else:
        print(words(Text("The password of %(login)s is %(password)s", login=options.login, password=password)))
    return 0


def _add(options: Namespace, password: str) -> None:
    account = services().accounts.create(options.login, password, Role(options.role))
    text = CREATED_IN_TERMINAL(role=ROLE_NAMES[Role(options.role)])
    audit.record(services().clock(), None, text, person=account.id)


def _reset(options: Namespace, password: str) -> None:
    if (account := find_account(options.login)) is None:
        raise NotFound("unknown_player", Text("There is no account with the login “%(login)s”.", login=options.login))
    services().accounts.change_access(account, password=password, blocked=False)
    audit.record(services().clock(), None, PASSWORD_SET_IN_TERMINAL(), person=account.id)
