"""The accounts of an evening, and their phones."""

from dataclasses import dataclass, field

from models import Account
from runtime.accounts.names import login_key
from runtime.database.transactions import transaction
from scenarios.state import Actor, Role

PARTS = ("public", "me", "staff", "notices")
PLAYERS = 9


@dataclass(eq=False)
class Phone:
    """Keeps views as static/js/live.js does: the newest of each part, and all of a `watch` reply."""

    login: str
    actor: Actor | None = None
    token: str | None = None
    line: object = None
    screens: dict = field(default_factory=dict)  # game → part → the message that brought it
    missed: set = field(default_factory=set)  # games of which it may have lost an emit since it last watched

    def replace(self, view):
        self.screens[view["game"]] = dict.fromkeys(PARTS, view)
        self.missed.discard(view["game"])

    def merge(self, view):
        screen = self.screens.get(view["game"], {})
        screen |= {part: view for part, shown in screen.items() if part in view and view["seq"] >= shown["seq"]}

    def lose_signal(self):
        self.line, self.screens = None, {}


class People:
    def __init__(self, smena):
        def person(login, role=Role.PLAYER):
            with transaction():
                account = Account.create(
                    login=login, login_key=login_key(login), password_hash="", role=role.value, created_at=smena.clock()
                )
            return Phone(login, Actor(account.id, role), smena.accounts.issue(account).secret)

        self.organiser = person("organiser", Role.ORGANISER)
        self.moderator = person("moderator", Role.MODERATOR)
        self.players = [person(f"player{number}") for number in range(1, PLAYERS + 1)]
        self.signed_in = [self.organiser, self.moderator, *self.players]
        self.everyone = [*self.signed_in, Phone("passer-by")]
        self.by_account = {phone.actor.account: phone for phone in self.signed_in}

    def add_pass(self, sign_in):
        """A judge's or a guest's phone. Like any other, it is now and then sent to the wrong game."""
        phone = self.by_account[sign_in.account.id] = Phone(sign_in.account.login, sign_in.actor, sign_in.secret)
        self.signed_in.append(phone)
        self.everyone.append(phone)
        return phone

    def sign_out(self, phone):
        """It asks nothing more, but whatever it is still sent is judged."""
        self.signed_in.remove(phone)
        self.everyone.remove(phone)

    def login(self, account):
        return f"Bot {-account}" if account < 0 else self.by_account[account].login
