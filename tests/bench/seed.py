"""Accounts and sign-ins, written straight into the database before the server starts."""

import hashlib
import secrets
from contextlib import contextmanager
from dataclasses import dataclass

from peewee import chunked

from models import Account, Token, db
from runtime.accounts.passwords import hash_password
from runtime.database.opening import open_database
from runtime.database.options import set_option
from runtime.database.transactions import connection, transaction
from runtime.zones import system_clock
from tests.support.api import PASSWORD

ROWS_PER_STATEMENT = 500
UNHURRIED_DUEL_TURN_S = 600  # the first pair waits for the last


@dataclass(frozen=True)
class Player:
    id: int
    login: str
    token: str


@contextmanager
def opened(settings):
    settings.prepare_folder()
    open_database(settings)
    try:
        with connection():
            yield
    finally:
        db.close_all()


def add_players(number):
    """They share one password, so that it is hashed once."""
    now = system_clock()
    common = {"password_hash": hash_password(PASSWORD), "created_at": now}
    logins = (f"player{n}" for n in range(1, number + 1))
    with transaction():
        insert(Account, ({"login": login, "login_key": login} | common for login in logins))
        players = [
            Player(row.id, row.login, secrets.token_urlsafe(32)) for row in Account.select().order_by(Account.id)
        ]
        digests = {player.id: hashlib.sha256(player.token.encode()).hexdigest() for player in players}
        insert(Token, ({"account": key, "digest": digest, "created_at": now} for key, digest in digests.items()))
    return players


def unhurry_duels():
    set_option("duel_turn_s", UNHURRIED_DUEL_TURN_S)


def database_in(data):
    return data / "smena.db"


def insert(table, rows):
    for batch in chunked(rows, ROWS_PER_STATEMENT):
        table.insert_many(batch).execute()
