"""Sheets of login cards to print."""

from typing import NamedTuple

from flask import request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.printed_codes import DRAWN_IN_PLACE as DRAWN_IN_PLACE
from console.printed_codes import qr_codes
from console.shifts.overview import picked, roster_of, teams_of
from console.shifts.page import ShiftPage
from models import RosterEntry, Shift, TeamCard
from runtime.accounts import team_cards
from runtime.giving_way import giving_way
from runtime.services import services
from runtime.shifts.cards import Cards
from runtime.shifts.finding import require_open
from runtime.web.links import shareable
from runtime.web.qr_codes import draw as draw
from runtime.web.repeats import only_shows
from runtime.web.titles import team_title
from scenarios.wording import Action

CARDS_A_SHEET = 8
CARDS_AT_ONCE = 50 * CARDS_A_SHEET

CARDS_OPENED = Action("shift.cards_opened", "Opened login cards of “%(shift)s”: %(count)s")


class Holder(NamedTuple):
    name: str
    about: list[str]
    card: RosterEntry | TeamCard


def _players(shift: Shift) -> list[Holder]:
    return [
        Holder(each.account.name or each.account.login, [each.account.login, team_title(each.team)], each.entry)
        for each in giving_way(picked(roster_of(shift)))
        if each.may_use_card
    ]


def _team_holders(shift: Shift) -> list[Holder]:
    """None when single players are picked."""
    if request.values.get("account") or request.values.get("absent"):
        return []
    teams = [team for team in teams_of(shift) if request.values.get("team", "") in ("", team.name)]
    cards = team_cards.of_teams([team.id for team in teams])
    return [
        Holder(f"{team_cards.MARK} {team_title(team.name)}", [gettext("For the counsellor’s phone")], cards[team.id])
        for team in teams
        if team.id in cards
    ]


class CardSheets(ShiftPage):
    def __init__(self) -> None:
        super().__init__(lazy_gettext("Login cards"), endpoint="cards", url="shifts/cards")

    @expose("/", methods=("GET", "POST"))
    @only_shows
    def sheets(self, shift: Shift) -> ResponseReturnValue:
        require_open(shift, services().clock())
        address, cards = shareable(url_for("accounts.card")), Cards(services())
        wanted = [*_team_holders(shift), *([] if request.values.get("only") == "teams" else _players(shift))]
        part = max(request.values.get("part", 0, type=int), 0)
        people = wanted[part * CARDS_AT_ONCE : (part + 1) * CARDS_AT_ONCE] if address else []
        codes = [(person, code) for person in giving_way(people) if (code := cards.code_of(person.card))]
        links = [f"{address}#{code}" for _, code in codes]
        pictures = qr_codes(links)
        note(CARDS_OPENED(shift=shift.name, count=len(codes)))
        page: str = self.render(
            "console/shifts/cards.html",
            shift=shift,
            address=address,
            cards=[(*card, picture) for card, picture in zip(codes, pictures, strict=True)],
            a_sheet=CARDS_A_SHEET,
            unreadable=len(people) - len(codes),
            teams=teams_of(shift),
            part=part,
            parts=[
                (first + 1, min(first + CARDS_AT_ONCE, len(wanted))) for first in range(0, len(wanted), CARDS_AT_ONCE)
            ],
        )
        return page
