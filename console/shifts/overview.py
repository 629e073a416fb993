"""A shift's people as the console lists them, and the parts of the roster that can be picked."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flask import request, url_for

from models import Account, Member, RosterEntry, Shift, Team
from runtime.giving_way import give_way, giving_way
from runtime.services import services
from runtime.teams import team_names
from scenarios.state import Role

NO_TEAM = "-"


class Enrolled(NamedTuple):
    entry: RosterEntry
    account: Account
    team: str
    seen_at: int | None

    @property
    def may_use_card(self) -> bool:
        return self.account.role == Role.PLAYER and not self.account.blocked


def shift_url(shift: Shift) -> str:
    return url_for("shifts.show", shift_id=shift.id)


def natural(text: str) -> list[str]:
    """Sorts team 2 before team 10."""
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", text.casefold().replace("ё", "е"))
    ]


def teams_of(shift: Shift) -> list[Team]:
    return sorted(Team.select().where(Team.shift == shift), key=lambda team: natural(team.name))


def roster_of(shift: Shift) -> list[Enrolled]:
    """By team, then by name."""
    entries = list(RosterEntry.select(RosterEntry, Account).join(Account).where(RosterEntry.shift == shift))
    teams, contacts = team_names(shift.id), services().presence.last_contacts([each.account_id for each in entries])
    people = (Enrolled(e, e.account, teams.get(e.account_id, ""), contacts.get(e.account_id)) for e in entries)
    return sorted(giving_way(people), key=_by_team_and_name)


def _by_team_and_name(person: Enrolled) -> tuple[bool, list[str], list[str]]:
    give_way()
    return not person.team, natural(person.team), natural(person.account.name or person.account.login)


def picked(people: Iterable[Enrolled]) -> list[Enrolled]:
    """Those whom the request means: by `team`, by `absent`, or one by one. With none of these, everyone."""
    team, ticked = request.values.get("team"), set(request.values.getlist("account", type=int))
    return [
        person
        for person in people
        if (not team or team == (person.team or NO_TEAM))
        and not (request.values.get("absent") and person.seen_at is not None)
        and (not ticked or person.account.id in ticked)
    ]


def guests_of(shift: Shift) -> list[Account]:
    """Players who came into a team by its invitation, and are not on the roster."""
    enrolled = RosterEntry.select(RosterEntry.account).where(RosterEntry.shift == shift)
    members = Account.select().join(Member).join(Team).where(Team.shift == shift, Account.role == Role.PLAYER)
    return list(members.where(Account.id.not_in(enrolled)).order_by(Account.login_key))
