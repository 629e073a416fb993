"""Logins: what one may look like, and finding its account."""

import re
import unicodedata
from itertools import chain, count

from peewee import fn

from models import Account
from runtime.accounts import passes, phones
from scenarios.refusals import Conflict, Invalid, Text

LOGIN_LENGTH = 40
ERASED_MARK = "#"  # begins an erased login, and no other
_LOGIN = re.compile(rf"\w[\w.\-']{{0,{LOGIN_LENGTH - 1}}}")
_BLANK_LETTERS = re.compile("[\u115f\u1160]")
# Each Latin letter, and the Cyrillic and Greek ones that look like it as capitals or as small letters.
_TWINS = [
    "aаα",
    "bвβ",
    "cс",
    "dԁ",
    "eеε",
    "hнһη",
    "iіιı",
    "jј",
    "kкκ",
    "mмμ",
    "nν",
    "oоο",
    "pрρ",
    "qԛ",
    "sѕ",
    "tтτ",
    "wԝ",
    "xхχ",
    "yуυ",
    "zζ",
]
_TWINS_OF = {letter: twins for twins in _TWINS for letter in twins}


def login_key(login: str) -> str:
    return unicodedata.normalize("NFKC", login).strip().casefold().replace("ё", "е")


def find_account(login: str) -> Account | None:
    return Account.get_or_none(Account.login_key == login_key(login), passes.is_person())


def login_look(login: str) -> str:
    """The same for two logins that differ only in the alphabets of their letters."""
    return "".join(_TWINS_OF.get(letter, letter)[0] for letter in login_key(login))


def look_alike_exists(login: str) -> bool:
    key = login_key(login)
    letters = (
        fn.SUBSTR(Account.login_key, place, 1).in_(list(_TWINS_OF.get(letter, letter)))
        for place, letter in enumerate(key, start=1)
    )
    return Account.select().where(fn.LENGTH(Account.login_key) == len(key), *letters).exists()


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
    return next(login for login in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if not look_alike_exists(login))
