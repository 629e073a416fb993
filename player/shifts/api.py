from typing import Annotated

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from models import Account, RosterEntry, Shift
from player.api.me import Short
from player.api.routing import json_body, route
from runtime import audit
from runtime.database.transactions import transaction
from runtime.giving_way import giving_way
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.enrolment import MOST_PEOPLE, Enrolment, bad_roster, enrolled_text
from runtime.shifts.finding import find_shift, newest_open_shift, next_name
from runtime.shifts.people import Person, checked
from runtime.validation import parse
from runtime.web.identity import require_sign_in
from runtime.web.language import say
from scenarios.commands import Number
from scenarios.refusals import Refusal, Text
from scenarios.state import Role


class RosterPlayer(BaseModel):
    """With no `login`, one is made from the name."""

    login: Short | None = None
    name: Short | None = None
    team: Short | None = None
    phone: Short | None = None
    division: Short | None = Field(None, description="Their team's, if its players name only this one")


class Roster(BaseModel):
    players: Annotated[list[RosterPlayer], Field(max_length=MOST_PEOPLE)]
    shift: Number | None = Field(
        None, description="By default the newest open shift, which is created if there is none"
    )


class CardHolder(BaseModel):
    login: str
    card: str | None


class Enrolled(BaseModel):
    shift: int
    players: list[CardHolder]


@route("POST", "/roster", body=Roster, reply=Enrolled, status=201)
def enrol_players() -> ResponseReturnValue:
    """Enrol players, all or none, and get their cards. Whoever is on the roster already keeps their card."""
    smena, actor = services(), require_sign_in(Role.ORGANISER).actor
    body = parse(Roster, json_body())
    people, now = _people(body.players), smena.clock()

    def chosen_shift() -> Shift | None:
        return newest_open_shift(now) if body.shift is None else find_shift(body.shift)

    enrolment = Enrolment(smena, chosen_shift(), people)
    with transaction():
        shift = chosen_shift() or Shift.create(name=say(next_name()), created_at=now)
        accounts = enrolment.store(shift)
        audit.record(now, actor.account, enrolled_text(shift, len(accounts)))
    smena.teams.changed()
    cards = Cards(smena)
    roster = RosterEntry.select(RosterEntry.card_sealed, RosterEntry.account, Account.id, Account.login).join(Account)
    entries = {entry.account.id: entry for entry in roster.where(RosterEntry.shift == shift)}
    holders = [
        CardHolder(login=entries[each].account.login, card=cards.code_of(entries[each]))
        for each in giving_way(accounts)
    ]
    return Enrolled(shift=shift.id, players=holders).model_dump(), 201


def _people(players: list[RosterPlayer]) -> list[Person]:
    people, faults = [], []
    for index, player in enumerate(players):
        try:
            people.append(checked(Person(**player.model_dump(exclude_none=True)), services().settings.timezone))
        except Refusal as refusal:
            where = f"players[{index}]"
            faults.append(Text("“%(field)s”: %(fault)s", field=where, fault=refusal.text))
    if faults:
        raise bad_roster(faults)
    return people
