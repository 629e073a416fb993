"""Whose phones are in touch. The board asks every few seconds, since this is no part of the game's state."""

from flask.typing import ResponseReturnValue
from flask_admin import expose

from console.base import STAFF, Page
from console.dozor.running.requested import requested_quest
from runtime.services import services
from runtime.sockets.presence import WRITE_EVERY_MS
from scenarios.contract import Json

ONLINE_MS = 3 * WRITE_EVERY_MS


class Contacts(Page):
    roles = STAFF

    def __init__(self) -> None:
        super().__init__(endpoint="dozor_board", url="dozor/contacts")

    @expose("/")
    def contacts(self) -> ResponseReturnValue:
        with requested_quest() as (_, game):
            teams = {seat: list(accounts) for seat, accounts in game.seating.accounts_at.items()}
        seen = services().presence.last_contacts([account for accounts in teams.values() for account in accounts])
        return {"teams": {seat: _summary({a: seen.get(a) for a in accounts}) for seat, accounts in teams.items()}}


def is_online(seen_at: int | None) -> bool:
    return seen_at is not None and services().clock() - seen_at <= ONLINE_MS


def _summary(seen: dict[int, int | None]) -> Json:
    return {
        "online": sum(map(is_online, seen.values())),
        "last_at": max(filter(None, seen.values()), default=None),
        "never": [services().logins(account) for account, at in seen.items() if at is None],
    }
