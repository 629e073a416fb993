"""The demo: a few players and a game of each kind to try. All that belongs to it is marked `is_demo`."""

from console import demo_removal
from console.demo_edits import remember_as_added
from console.kinds import GAMES
from models import Account
from runtime.accounts.names import free_login
from runtime.accounts.passwords import generate_password
from runtime.database.options import get_option, set_option
from runtime.services import services
from scenarios.state import Role

PLAYERS = 4


def players() -> list[Account]:
    return list(
        Account.select().where(Account.is_demo, Account.role == Role.PLAYER, ~Account.blocked).order_by(Account.id)
    )


def add_once() -> dict[str, str]:
    """Returns the new players' passwords by login. Once removed, the demo does not come back."""
    if get_option("demo_added"):
        return {}
    remove()  # whatever an interrupted first start left
    passwords = {}
    for number in range(1, PLAYERS + 1):
        login, password = free_login(f"demo{number}"), generate_password(groups=2)
        services().accounts.create(login, password, is_demo=True)
        passwords[login] = password
    for game in GAMES:
        game.add_demo(players())
    remember_as_added()
    set_option("demo_added", True)
    return passwords


def renew_passwords() -> dict[str, str]:
    passwords = {}
    for account in players():
        passwords[account.login] = generate_password(groups=2)
        services().accounts.change_access(account, password=passwords[account.login])
    return passwords


def remove() -> None:
    """What the organiser has changed or put to use is no longer only the demo's, and stays."""
    demo_removal.carry_out(demo_removal.plan())
