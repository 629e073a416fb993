"""Accounts that belong to one game."""

from models import Game, GamePass
from runtime.accounts import passes
from runtime.database.transactions import connection
from runtime.shifts.cards import Cards
from tests.support.api import Caller


def card_of_pass(site, game, name="Вера Гостева"):
    cards = Cards(site.smena)
    with connection():
        account = passes.create(Game.get_by_id(game), name, site.now, **cards.fresh())
        return cards.code_of(GamePass.get(GamePass.account == account))


def holder_of_card(site, card):
    status, reply = site.anonymous.call("POST", "tokens", {"card": card})
    assert status == 200, reply
    return Caller(site._transport, reply["login"], reply["token"])


def holder_of_pass(site, game, name="Вера Гостева"):
    return holder_of_card(site, card_of_pass(site, game, name))
