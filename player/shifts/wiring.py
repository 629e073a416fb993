"""What the players' side needs for login cards and the programme."""

from flask import Flask

from models import RosterEntry, Shift, TeamCard
from player.shifts.programme import own_programme
from runtime.accounts import team_cards
from runtime.services import Services, services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import open_shifts

EXPIRY_CHECK_MS = 5_000


def init_pages(app: Flask) -> None:
    smena: Services = app.extensions["smena"]
    smena.scheduler.every(EXPIRY_CHECK_MS, Cards(smena).end_expired_sign_ins)

    def follow_teams() -> None:
        if team_cards.follow_teams():
            smena.accounts_changed(journals=False)

    smena.teams.listeners.insert(0, follow_teams)  # before the games hear of the change
    app.add_template_global(cards_in_use)
    app.add_template_global(own_programme)


def cards_in_use() -> bool:
    shifts = open_shifts(services().clock()).select(Shift.id)
    return any(table.select().where(table.shift.in_(shifts)).exists() for table in (RosterEntry, TeamCard))
