"""The demo: a few players and a game of each kind to try. All that belongs to it is marked `is_demo`."""

from console.kinds import GAMES
from models import Account, Entrant, Game, GameTeam, Member, RosterEntry, Team
from runtime.accounts.names import free_login
from runtime.accounts.passwords import generate_password
from runtime.database.options import get_option, set_option
from runtime.database.transactions import transaction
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
    set_option("demo_added", True)
    return passwords


def renew_passwords() -> dict[str, str]:
    passwords = {}
    for account in players():
        passwords[account.login] = generate_password(groups=2)
        services().accounts.change_access(account, password=passwords[account.login])
    return passwords


def remove() -> None:
    """A demo team or player that the organiser has put to use elsewhere is no longer only the demo's, and stays."""
    smena = services()
    demo_accounts = Account.select(Account.id).where(Account.is_demo)
    entered = Entrant.select(Entrant.game)
    made_by_them = Game.host.in_(demo_accounts) | (
        ~Game.listed & Game.id.in_(entered.where(Entrant.account.in_(demo_accounts)))
    )
    theirs_alone = made_by_them & Game.id.not_in(entered.where(Entrant.account.not_in(demo_accounts)))
    for game in list(Game.select().where(Game.is_demo | theirs_alone)):
        smena.games.delete(game.id)
    with transaction():
        Team.delete().where(Team.is_demo, Team.id.not_in(GameTeam.select(GameTeam.team))).execute()
        in_use = Account.id.in_(Member.select(Member.account)) | Account.id.in_(Entrant.select(Entrant.account))
        in_use |= Account.id.in_(RosterEntry.select(RosterEntry.account))
        Account.delete().where(Account.is_demo, Account.role == Role.PLAYER, ~in_use).execute()
        Team.update(is_demo=False).where(Team.is_demo).execute()
        Account.update(is_demo=False).where(Account.is_demo).execute()
    smena.clients.drop_signed_out()
