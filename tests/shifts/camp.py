"""A small camp for the tests, out of fairy tales."""

import re
from io import BytesIO

from models import Account

PLAYERS = [
    {"login": "kolobok", "name": "Колобок Румяный", "team": "Ёжики"},
    {"login": "yaga", "name": "Баба Яга", "team": "Ёжики"},
    {"login": "koschei", "name": "Кощей Бессмертный", "team": "Совы"},
]
SHIFT_TEAMS = [{"name": "Ёжики"}, {"name": "Совы"}]


def enrol(site, players=PLAYERS, **fields):
    """The cards, by login."""
    reply = site.organiser.ok("POST", "roster", {"players": players, **fields})
    return {player["login"]: player["card"] for player in reply["players"]}


def try_card(site, card):
    status, reply = site.anonymous.call("POST", "tokens", {"card": card})
    return status, reply.get("login") or reply["error"]["code"]


def by_card(site, card):
    reply = site.anonymous.ok("POST", "tokens", {"card": card})
    return type(site.anonymous)(site.anonymous.transport, reply["login"], reply["token"])


def signed_in(caller):
    return caller.call("GET", "me")[0] == 200


def account_id(login):
    return Account.get(login=login).id


def preview(console, source, shift=None):
    fields = {"file": (BytesIO(source), "roster")} if isinstance(source, bytes) else {"text": source}
    return console.post(f"/admin/shifts/import/{f'?shift={shift}' if shift else ''}", fields)


def import_roster(console, source, shift=None, **details):
    token = re.search(r'name="token" value="(\w+)"', preview(console, source, shift).text)[1]
    return console.post(f"/admin/shifts/import/save{f'?shift={shift}' if shift else ''}", details, token=token)


def act(console, action, *logins, **fields):
    return console.post(f"/admin/shifts/roster/{action}?shift=1", fields, account=[account_id(x) for x in logins])
