"""Which of several open shifts new games go into."""

import re

import pytest

from models import Game, Shift
from runtime.shifts.finding import HOUR_MS
from tests.dozor.quests import quest_file
from tests.shifts.camp import by_card, enrol, import_roster
from tests.tournament.cups import cup_file

NEXT_WEEK = [{"name": name} for name in ("Змей Горыныч", "Илья Муромец", "Кот Баюн")]


@pytest.fixture
def next_cards(site, console, cards):
    import_roster(console, "Змей Горыныч", name="Вторая")
    return list(enrol(site, NEXT_WEEK).values())


def offered(console):
    field = re.search(r'<select[^>]+name="shift_id".*?</select>', console.get("/admin/dozor/new/").text, re.DOTALL)[0]
    return int(re.search(r'<option selected value="(\d+)"', field)[1])


def test_next_weeks_roster_does_not_take_this_weeks_games(site, console, next_cards):
    assert Shift.get_by_id(2).rosterentry_set.count() == 3, "a roster goes to the newest shift"
    by_card(site, next_cards[0])
    assert offered(console) == Game.get_by_id(site.account("yaga").create(cup_file())).shift_id == 1
    console.post("/admin/shifts/ending/now?shift=1")
    assert offered(console) == 2


def test_a_shift_is_on_until_its_last_day_is_over(site, console, next_cards):
    Shift.update(ends_at=site.now + 240 * HOUR_MS).where(Shift.id == 1).execute()
    for card in next_cards:
        by_card(site, card)
    site.now += 227 * HOUR_MS
    assert offered(console) == 1
    site.now += HOUR_MS
    assert offered(console) == 2


@pytest.mark.parametrize("sign", ["cards", "game", "silence"])
def test_a_shift_that_nobody_ended_gives_way(site, console, next_cards, sign):
    if sign == "cards":
        for card in next_cards:
            by_card(site, card)
    elif sign == "game":
        game = site.organiser.ok("POST", "games?shift=2", quest_file(teams=[{"name": "Гости", "players": ["yaga"]}]))[
            "game"
        ]
        site.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    else:
        site.now += 73 * HOUR_MS
    assert offered(console) == 2
