"""Lets a game's chooser move for the demo's players."""

from collections.abc import Iterable
from random import Random

from models import Account
from runtime.accounts.names import free_login
from runtime.accounts.passwords import generate_password
from runtime.services import services
from scenarios import lifecycle
from scenarios.contract import Bot
from scenarios.state import Actor, Role


def stand_ins(logins: Iterable[str]) -> list[Account]:
    """Opponents for whoever tries the demo alone. Nobody can sign in as them."""
    accounts = services().accounts
    return [accounts.create(free_login(login), generate_password(), is_demo=True, blocked=True) for login in logins]


def let_move(game_id: int, players: Iterable[Account]) -> None:
    """Each in turn makes one move, if there is one to make."""
    engine, rng = services().engine, Random(game_id)
    for player in players:
        with engine.reading(game_id) as replica:
            lens = engine.lens(replica, engine.clock())
            move = lifecycle.choose_move(replica.kind.scenario, replica.game, Bot(player.id, lens.login), lens.now, rng)
        if move:
            engine.execute(game_id, Actor(player.id, Role.PLAYER), move)
