"""Logins: what one may look like, and finding its account."""

import re
import unicodedata
from itertools import chain, count

from models import Account
from runtime.accounts import phones
from scenarios.refusals import Conflict, Invalid, Text

LOGIN_LENGTH = 40
ERASED_MARK = "#"  # begins an erased login, and no other
_LOGIN = re.compile(rf"\w[\w.\-']{{0,{LOGIN_LENGTH - 1}}}")
_BLANK_LETTERS = re.compile("[\u115f\u1160]")


def login_key(login: str) -> str:
    return unicodedata.normalize("NFKC", login).strip().casefold().replace("ё", "е")


def find_account(login: str) -> Account | None:
    return Account.get_or_none(Account.login_key == login_key(login))


def well_formed_login(login: str, zone: str) -> str:
    """The login as it would be stored."""
    login = unicodedata.normalize("NFKC", login).strip()
    if not _LOGIN.fullmatch(login) or _BLANK_LETTERS.search(login):
        text = Text("A login has up to %(most)s letters, digits, dots or dashes, and no spaces.", most=LOGIN_LENGTH)
        raise Invalid("bad_login", text, field="login")
    if phones.readings(login, zone):
        text = Text("Everyone can see your login, so do not use a phone number for it.")
        raise Invalid("bad_login", text, field="login")
    # A game may add this ending to the name of a player who is silent.
    if login.endswith("_Bot"):
        raise login_taken()
    return login


def login_taken() -> Conflict:
    return Conflict("login_taken", Text("This login is taken. Choose another."), field="login")


def free_login(wanted: str) -> str:
    return next(login for login in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if not find_account(login))
