"""Creating accounts, signing them in and out, and changing what they may do."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from limits import parse as parse_limit
from limits.strategies import RateLimiter

from models import Account, RosterEntry, Token
from runtime.accounts import passes, phones, team_cards
from runtime.accounts.names import find_account, login_key, login_taken, look_alike_exists, well_formed_login
from runtime.accounts.passwords import NO_PASSWORD, check_password, generate_password, hash_password
from runtime.database.options import get_option
from runtime.database.statements import columns_of, row_from, run_sql
from runtime.database.transactions import transaction
from runtime.zones import Clock
from scenarios.legible import legible
from scenarios.refusals import Conflict, Forbidden, Text, TooMany, Unauthenticated
from scenarios.state import Actor, Role

ROLES = (Role.ORGANISER, Role.MODERATOR, Role.PLAYER)
MOST_SIGN_INS = 200  # of one account; a further one ends the oldest
MOST_ACCOUNTS = 100_000  # past it only an organiser adds more
FAILED_SIGN_INS = parse_limit("10 per 5 minutes")

_TOKEN_AND_ITS_ACCOUNT = f"""
    SELECT token.id, token.card_id, shift.ends_at, {columns_of(Account)}
    FROM token JOIN account ON account.id = token.account_id
    LEFT JOIN roster_entry ON roster_entry.id = token.card_id LEFT JOIN shift ON shift.id = roster_entry.shift_id
    WHERE token.digest = ?
"""


@dataclass(frozen=True, slots=True)
class SignIn:
    account: Account
    token_id: int
    secret: str
    only_game: int | None = None  # a pass's
    only_team: int | None = None  # a team card's

    @property
    def actor(self) -> Actor:
        role = Role.PLAYER if self.only_game or self.only_team else Role(self.account.role)
        return Actor(self.account.id, role, self.only_game, self.only_team)


def require_unblocked(account: Account) -> None:
    if account.blocked:
        raise Forbidden("blocked", Text("This account is blocked. Ask the organiser."))


def is_named_by_roster(account: Account) -> bool:
    """Staff know the player by that name, so only they may change it."""
    return bool(account.name) and account.password_hash == NO_PASSWORD


def registration_is_open() -> bool:
    return bool(get_option("registration_open", True))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Accounts:
    def __init__(self, clock: Clock, zone: str, limiter: RateLimiter, on_sign_out: Callable[[], None]) -> None:
        self._clock = clock
        self._zone = zone
        self._limiter = limiter
        self.on_sign_out = on_sign_out  # closes the sockets of deleted tokens, so call it after the commit

    def check_login(self, login: str) -> str:
        """The login as it will be stored, if it is well formed and free."""
        if find_account(login := well_formed_login(login, self._zone)):
            raise login_taken()
        if look_alike_exists(login):
            text = Text("This login looks just like one that is taken. Choose another.")
            raise Conflict("login_taken", text, field="login")
        return login

    def check_phone(self, typed: str | None, owner: Account | None = None) -> str | None:
        if not typed or not typed.strip():
            return None
        phone = phones.normalise(typed, self._zone)
        if (holder := Account.get_or_none(Account.phone == phone)) and holder != owner:
            raise Conflict("phone_taken", Text("Another account has this phone number."), field="phone")
        return phone

    def create(
        self, login: str, password: str, role: Role = Role.PLAYER, phone: str | None = None, **columns: object
    ) -> Account:
        self.check_login(login)
        password_hash = hash_password(password)
        with transaction():
            # Checked again, since others have run while the password was hashed.
            return Account.create(
                login=self.check_login(login),
                login_key=login_key(login),
                password_hash=password_hash,
                role=role.value,
                phone=self.check_phone(phone),
                created_at=self._clock(),
                **columns,
            )

    def register(self, login: str, password: str, phone: str | None = None) -> SignIn:
        if not registration_is_open():
            raise Forbidden("registration_closed", Text("Registration is closed. Ask the organiser for an account."))
        if Account.select().where(passes.is_person()).count() >= MOST_ACCOUNTS:
            text = Text(
                "This server has its limit of %(most)s accounts. Ask the organiser for one.", most=MOST_ACCOUNTS
            )
            raise Conflict("registration_full", text)
        return self.issue(self.create(login, password, phone=phone))

    def sign_in(self, login: str, password: str, address: str) -> SignIn:
        numbers = phones.readings(login, self._zone)
        account = find_account(login) or Account.get_or_none(Account.phone.in_(numbers))
        if not self.verify(account, password, address, tried_as=numbers[0] if numbers else login) or account is None:
            raise Unauthenticated("wrong_credentials", Text("The login or the password is wrong."))
        require_unblocked(account)
        return self.issue(account)

    def verify(self, account: Account | None, password: str, address: str, tried_as: str = "") -> bool:
        """Failures count by account and address together, so that nobody can lock out the organiser or a venue."""
        key = ("sign-in", account.login_key if account else login_key(tried_as), address)
        if not self._limiter.hit(FAILED_SIGN_INS, *key):
            text = Text("Too many wrong passwords. Try again in five minutes.")
            raise TooMany("too_many_sign_ins", text, retry_after_s=FAILED_SIGN_INS.get_expiry())
        if not check_password((account and account.password_hash) or self._decoy_hash, password):
            return False
        self._limiter.clear(FAILED_SIGN_INS, *key)
        return True

    @cached_property
    def _decoy_hash(self) -> str:
        """An unknown login takes as long to refuse as a wrong password."""
        return hash_password(generate_password())

    def issue(self, account: Account, card: RosterEntry | None = None) -> SignIn:
        secret = secrets.token_urlsafe(32)
        with transaction():
            token = Token.create(account=account, digest=_digest(secret), card=card, created_at=self._clock())
            newest = Token.select(Token.id).where(Token.account == account).order_by(-Token.id).limit(MOST_SIGN_INS)
            Token.delete().where(Token.account == account, Token.id.not_in(newest)).execute()
        only_game = passes.game_of(account.id, self._clock()) if account.role == passes.PASS else None
        only_team = team_cards.team_of(account.id, self._clock()) if account.role == team_cards.TEAM_CARD else None
        return SignIn(account, token.id, secret, only_game, only_team)

    def resolve(self, secret: str) -> SignIn | None:
        """Runs for every request and socket, so its SQL is written out."""
        found = run_sql(_TOKEN_AND_ITS_ACCOUNT, _digest(secret)).fetchone()
        if found is None:
            return None
        (token_id, card, card_ends_at, account_id), account = found[:4], row_from(Account, found[3:])
        if account.blocked:
            return None
        if account.role == passes.PASS:
            game = passes.game_of(account_id, self._clock())
            return SignIn(account, token_id, secret, game) if game else None
        if account.role == team_cards.TEAM_CARD:
            team = team_cards.team_of(account_id, self._clock())
            return SignIn(account, token_id, secret, only_team=team) if team else None
        if card and (account.role != Role.PLAYER or (card_ends_at is not None and card_ends_at <= self._clock())):
            return None
        return SignIn(account, token_id, secret)

    def sign_out(self, sign_in: SignIn) -> None:
        with transaction():
            Token.delete().where(Token.id == sign_in.token_id).execute()
        self.on_sign_out()

    def change_own_details(self, account: Account, name: str | None, phone: str | None) -> None:
        if name not in (None, account.name) and is_named_by_roster(account):
            text = Text("Your name comes from the roster. Ask the organiser to change it.")
            raise Forbidden("name_from_roster", text, field="name")
        self.change_details(account, name, phone)

    def change_details(self, account: Account, name: str | None, phone: str | None) -> None:
        """None leaves a detail as it is."""
        with transaction():
            if phone is not None:
                account.phone = self.check_phone(phone, account)
            if name is not None:
                account.name = " ".join(legible(name).split())
            account.save()

    def change_access(
        self, account: Account, *, password: str | None = None, role: Role | None = None, blocked: bool | None = None
    ) -> None:
        """Any real change signs the account out everywhere."""
        changes = {
            "password_hash": None if password is None else hash_password(password),
            "role": role,
            "blocked": blocked,
        }
        changes = {name: value for name, value in changes.items() if value not in (None, getattr(account, name))}
        if not changes:
            return
        with transaction():
            Account.update(changes).where(Account.id == account.id).execute()
            Token.delete().where(Token.account == account).execute()
            organisers = Account.select().where(Account.role == Role.ORGANISER.value, ~Account.blocked)
            if account.role == Role.ORGANISER and not organisers.exists():
                raise Conflict("last_organiser", Text("This is the only organiser. Appoint another one first."))
        self.on_sign_out()
