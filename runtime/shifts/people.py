"""A line of a roster, wherever it came from."""

from typing import NamedTuple

from runtime.accounts import phones
from runtime.accounts.names import well_formed_login
from scenarios.legible import legible
from scenarios.refusals import Invalid, Text

LONGEST_NAME = 120


class Person(NamedTuple):
    """What the line leaves out is empty."""

    name: str = ""
    login: str = ""
    team: str = ""
    phone: str = ""
    division: str = ""  # of their team


def checked(person: Person, zone: str) -> Person:
    """As it will be stored."""
    name, login, team, phone, division = (" ".join(legible(value).split()) for value in person)
    if not name and not login:
        raise Invalid("invalid", Text("There is neither a name nor a login."), field="name")
    if max(len(name), len(team), len(division)) > LONGEST_NAME:
        raise Invalid("invalid", Text("The longest allowed is %(limit)s characters.", limit=LONGEST_NAME))
    login = login and well_formed_login(login, zone)
    return Person(name, login, team, phone and phones.normalise(phone, zone), division)


def repeated_login(login: str) -> Text:
    return Text("The login “%(login)s” is in the list twice.", login=login)
