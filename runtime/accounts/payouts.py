"""Where to send a prize: checked for typing errors, encrypted at rest, and whole only for a winner's organiser."""

import re
from typing import Protocol

from cryptography.fernet import Fernet, InvalidToken
from stdnum import iban, luhn

from models import Account, Game, Payout, PayoutReveal
from runtime.database.options import get_option
from runtime.database.transactions import transaction
from scenarios.refusals import Invalid, NotFound, Text

_CARD = re.compile(r"[0-9]{13,19}")
_CARD_THEN_CODE = re.compile(r"((?:[0-9]{4}[ -]?){3}[0-9]{4})[ -]+[0-9]{3}")
_IBAN_START = re.compile(r"[A-Z]{2}[0-9]{2}")


def allowed_over_http() -> bool:
    return bool(get_option("payout_over_http", False))


def check(typed: str) -> str:
    """The number without its spaces. No refusal repeats what was typed."""
    number = re.sub(r"[\s-]", "", typed).upper()
    padded = _CARD_THEN_CODE.fullmatch(typed.strip())
    has_security_code = padded and luhn.is_valid(re.sub(r"\D", "", padded[1]))
    if has_security_code or not (_CARD.fullmatch(number) or _IBAN_START.match(number)):
        text = Text("Type only the card’s number or the IBAN, with no expiry date and no security code.")
        raise Invalid("bad_payout", text, field="number")
    if not (luhn.is_valid(number) if number.isdigit() else iban.is_valid(number)):
        raise Invalid("bad_payout", Text("There is a typing error in this number. Check each digit."), field="number")
    return number


class Prize(Protocol):
    """A row of a game's own list of winners."""

    @property
    def account(self) -> Account | None: ...

    @property
    def game(self) -> Game: ...


class Payouts:
    def __init__(self, key: str) -> None:
        self._cipher = Fernet(key + "=")

    def store(self, account: Account, typed: str) -> None:
        sealed = self._cipher.encrypt(check(typed).encode()).decode()
        with transaction():
            self.remove(account)
            Payout.create(account=account, sealed=sealed)

    def remove(self, account: Account) -> None:
        with transaction():
            Payout.delete().where(Payout.account == account).execute()

    def masked(self, account: Account | None) -> str | None:
        number = self._open(account)
        return number and f"•••• {number[-4:]}"

    def reveal(self, winner: Prize, organiser: Account, now: int) -> str:
        """The look is recorded before the number is given."""
        if (number := self._open(winner.account)) is None:
            raise NotFound("no_payout", Text("This winner has given no payout details."))
        with transaction():
            PayoutReveal.create(at=now, organiser=organiser, owner=winner.account, game_title=winner.game.title)
        return " ".join(re.findall(".{1,4}", number))

    def _open(self, account: Account | None) -> str | None:
        """Details sealed with a key that has been lost count as none, so that their owner can enter them again."""
        payout = Payout.get_or_none(Payout.account == account)
        try:
            return self._cipher.decrypt(payout.sealed).decode() if payout else None
        except InvalidToken:
            return None
