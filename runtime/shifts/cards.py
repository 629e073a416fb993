"""Login cards: a code that signs one player, pass or team in, on any number of phones, until the shift ends."""

import hmac
import re
import unicodedata
from collections.abc import Collection
from typing import Protocol

from cryptography.fernet import Fernet, InvalidToken
from limits import parse as parse_limit
from limits.strategies import RateLimiter

from models import Account, GamePass, RosterEntry, Shift, Team, TeamCard, Token
from runtime.accounts import passes, team_cards
from runtime.accounts.passwords import generate_password
from runtime.accounts.sign_ins import Accounts, SignIn, require_unblocked
from runtime.database.transactions import transaction
from runtime.settings import Settings
from runtime.shifts.finding import has_ended
from runtime.zones import Clock
from scenarios.refusals import Forbidden, Refusal, Text, TooMany, Unauthenticated
from scenarios.state import Role

FAILED_CODES = parse_limit("10/minute")

_CYRILLIC_TWINS = str.maketrans("АВСЕНКМРТХУ", "ABCEHKMPTXY")


class CardParts(Protocol):
    settings: Settings
    clock: Clock
    accounts: Accounts

    @property
    def limiter(self) -> RateLimiter: ...


def _expired() -> Refusal:
    return Unauthenticated("card_expired", Text("The shift is over, so this card no longer works."))


class Cards:
    def __init__(self, smena: CardParts) -> None:
        self._smena = smena
        self._key = smena.settings.key("card")
        self._cipher = Fernet(self._key + "=")

    def fresh(self) -> dict[str, str]:
        """The columns of a RosterEntry, a GamePass or a TeamCard for a new code of 59 random bits."""
        code = generate_password(groups=3).upper()
        return {"card_digest": self._digest(code), "card_sealed": self._cipher.encrypt(code.encode()).decode()}

    def code_of(self, entry: RosterEntry | GamePass | TeamCard) -> str | None:
        """None after erasure, or if the key was replaced."""
        try:
            return self._cipher.decrypt(entry.card_sealed or "").decode()
        except InvalidToken:
            return None

    def reissue(self, entries: Collection[RosterEntry]) -> None:
        """Signs out whoever used the old cards."""
        replacements = {entry.id: self.fresh() for entry in entries}
        with transaction():
            for entry_id, columns in replacements.items():
                RosterEntry.update(columns).where(RosterEntry.id == entry_id).execute()
                Token.delete().where(Token.card == entry_id).execute()
        self._smena.accounts.on_sign_out()

    def reissue_pass(self, account: int) -> None:
        """Of a pass or a team. Signs out whoever used the old card. The account stays, with all that it has done."""
        columns = self.fresh()
        with transaction():
            for table in (GamePass, TeamCard):
                table.update(columns).where(table.account == account).execute()
            Token.delete().where(Token.account == account).execute()
        self._smena.accounts.on_sign_out()

    def sign_in(self, typed: str, address: str) -> SignIn:
        cards = RosterEntry.select(RosterEntry, Account, Shift).join(Account).switch(RosterEntry).join(Shift)
        cards = cards.where(RosterEntry.card_digest == self._digest(typed))
        if cards.exists():
            # Read again under the write lock, or a card that is being replaced could still get a token.
            with transaction():
                if entry := cards.first():
                    self._check_usable(entry)
                    return self._smena.accounts.issue(entry.account, card=entry)
        of_game = Account.select().join(GamePass).where(GamePass.card_digest == self._digest(typed))
        of_team = Account.select().join(TeamCard).join(Team).where(TeamCard.card_digest == self._digest(typed))
        for holders, admits_to in ((of_game, passes.game_of), (of_team, team_cards.team_of)):
            if holders.exists():
                with transaction():
                    if holder := holders.first():
                        if admits_to(holder.id, self._smena.clock()) is None:
                            raise _expired()
                        return self._smena.accounts.issue(holder)
        raise self._wrong_code(address)

    def end_expired_sign_ins(self) -> None:
        """Requests with them are already refused. This is what closes their sockets."""
        now = self._smena.clock()
        entries = RosterEntry.select(RosterEntry.id).join(Shift).where(Shift.ends_at <= now)
        expired = Token.card.in_(entries) | Token.account.in_(passes.ended(now))
        expired |= Token.account.in_(team_cards.ended(now))
        if Token.select().where(expired).exists():
            with transaction():
                Token.delete().where(expired).execute()
            self._smena.accounts.on_sign_out()

    def _check_usable(self, entry: RosterEntry) -> None:
        if has_ended(entry.shift, self._smena.clock()):
            raise _expired()
        if entry.account.role != Role.PLAYER:
            raise Forbidden("card_not_for_staff", Text("Cards are for players only. Staff sign in with a password."))
        require_unblocked(entry.account)

    def _wrong_code(self, address: str) -> Refusal:
        """Only wrong codes meet the limit: a whole camp may share one address with somebody who is guessing."""
        if not self._smena.limiter.hit(FAILED_CODES, "card", address):
            text = Text("Too many wrong codes. Scan the QR code instead, or ask the organiser for a new card.")
            return TooMany("too_many_cards", text, retry_after_s=FAILED_CODES.get_expiry())
        text = Text("No card has this code. Check each character. If the card was replaced, use the new one.")
        return Unauthenticated("wrong_card", text, field="card")

    def _digest(self, typed: str) -> str:
        plain = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper().translate(_CYRILLIC_TWINS))
        return hmac.new(self._key.encode(), plain.encode(), "sha256").hexdigest()
