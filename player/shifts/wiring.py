"""What the players' side needs for login cards and the programme."""

from flask import Flask

from models import RosterEntry, Shift
from player.shifts.programme import own_programme
from runtime.services import Services, services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import open_shifts

EXPIRY_CHECK_MS = 5_000


def init_pages(app: Flask) -> None:
    smena: Services = app.extensions["smena"]
    smena.scheduler.every(EXPIRY_CHECK_MS, Cards(smena).end_expired_sign_ins)
    app.add_template_global(cards_in_use)
    app.add_template_global(own_programme)


def cards_in_use() -> bool:
    shifts = open_shifts(services().clock()).select(Shift.id)
    return bool(RosterEntry.select().where(RosterEntry.shift.in_(shifts)).exists())
