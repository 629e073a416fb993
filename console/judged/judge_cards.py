"""Judges' cards as they go on paper."""

from typing import NamedTuple

from flask import url_for
from markupsafe import Markup

from console.actions import note
from models import Game
from runtime.giving_way import give_way
from runtime.kinds.judged.authored import stations_of
from runtime.kinds.judged.judges import CardHolder, Panel
from runtime.services import services
from runtime.web.identity import require_sign_in
from runtime.web.links import qr_code, shareable
from scenarios.wording import Action

CARDS_OPENED = Action("judged.cards_opened", "Opened judges’ cards: %(count)s")


class PrintedCard(NamedTuple):
    """For the macros in templates/console/judged/judge_card.html."""

    judge: CardHolder
    titles: list[str]  # of its stations
    picture: Markup
    address: str  # at which its code can be typed


def panel_of(game: Game) -> Panel:
    return Panel(services(), game, require_sign_in().account.id)


def titles_of(game: Game) -> dict[int, str]:
    return {number: station.title for number, station in enumerate(stations_of(game), start=1)}


def printed_cards(game: Game, number: int | None = None) -> list[PrintedCard]:
    """All of them, or one judge's. There are none while phones cannot reach the server."""
    address, link = shareable(url_for("accounts.card")), shareable(url_for("keeping.scanned_card", game_id=game.id))
    cards, titles = [], titles_of(game)
    for judge in panel_of(game).judges():
        if address and judge.code and number in (None, judge.number):
            own = [titles[station] for station in judge.stations if station in titles]
            cards.append(PrintedCard(judge, own, qr_code(f"{link}#{judge.code}"), address))
            give_way()
    if cards:
        note(CARDS_OPENED(count=len(cards)), game=game.id)
    return cards
