"""Judges' cards: the API, and the console's page."""

import re

import pytest

from models import Account, AuditEntry, Entrant, Game, JournalEntry, Result, Shift
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_shift
from runtime.kinds.judged.authored import stations_of
from scenarios.judged import publishing
from tests.judged.contests import judged_file
from tests.support.passes import holder_of_card

NAME = "Анна Судейкина"
CELL = {"station": 1, "team": "Совы", "value": "7,5"}


@pytest.fixture
def game(site):
    site.players(4)
    site.organiser.ok("POST", "roster", {"players": [{"login": f"player{n}"} for n in range(1, 5)]})
    stations = [{"title": "Узлы", "max": 10, "task": "Булинь", "judge": NAME}, {"title": "Костёр", "task": "Спичка"}]
    return site.organiser.ok("POST", "games?roster_only=true", judged_file(stations=stations))["game"]


@pytest.fixture
def console(site, monkeypatch):
    monkeypatch.setattr("runtime.web.links.phone_url", lambda *_: "http://192.168.0.2:8000")
    return site.browser("boss")


def appoint(site, game, *stations):
    status, reply = site.organiser.call("POST", f"games/{game}/judges", {"name": NAME, "stations": stations or [1]})
    assert status == 201, reply
    return reply["card"]


def start(site, game):
    site.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")


def codes_on(page):
    return re.findall(r'class="code">([^<]+)<', page.text)


def judges(site, game):
    return [(each["name"], each["stations"]) for each in site.organiser.view(game)["staff"]["judges"]]


@pytest.mark.storage
@pytest.mark.parametrize("before", [0, 1, 2], ids=["draft", "announced", "running"])
def test_a_card_marks_its_own_station_whenever_it_was_made(site, game, before):
    statuses = ("WAITING_ACTIVE", "ACTIVE")
    site.organiser.set_status(game, *statuses[:before])
    judge = holder_of_card(site, appoint(site, game))
    site.organiser.set_status(game, *statuses[before:])
    site.restart()
    judge.send(game, "mark", **CELL)
    assert judge.refused(game, "mark", **CELL | {"station": 2}) == (403, "other_station")
    assert judge.refused(game, "pause") == judge.refused(game, "mark_cells", cells=[CELL]) == (403, "forbidden")
    view = judge.view(game)
    assert view["public"]["standings"][0] == {"team": "Совы", "score": 7.5, "place": 1}
    assert view["staff"] is None
    assert [station["task"] for station in view["me"]["sheet"]["stations"]] == ["Булинь"]
    assert "Спичка" not in str(view)


def test_a_judge_is_no_player_and_only_the_card_is_in_the_audit_log(site, game):
    judge = holder_of_card(site, appoint(site, game))
    start(site, game)
    judge.send(game, "mark", **CELL)
    site.organiser.set_status(game, "FINISHED")
    assert {row.account.role for table in (Entrant, Result) for row in table.select()} == {"player"}
    assert [entry.key for entry in AuditEntry.select() if entry.key.startswith("judged.")] == ["judged.card_made"]


def test_what_cannot_be_a_card_is_refused_and_leaves_no_account(site, game, monkeypatch):
    def refusal(body, game=game):
        status, reply = site.organiser.call("POST", f"games/{game}/judges", {"name": NAME, "stations": [1]} | body)
        return status, reply["error"]["code"]

    assert refusal({"stations": [1, 3]}) == refusal({"stations": [0]}) == (404, "unknown_station")
    assert refusal({"stations": []}) == refusal({"name": " "}) == refusal({"stations": ["one"]}) == (400, "invalid")
    assert refusal({}, site.organiser.create({"kind": "knockout", "title": "Другая"})) == (400, "not_judged")
    monkeypatch.setattr(publishing, "MOST_JUDGES", 0)
    assert refusal({}) == (409, "too_many_judges")
    site.organiser.set_status(game, "WAITING_ACTIVE", "CANCELLED")
    assert refusal({}) == (409, "game_over")
    assert not Account.select().where(Account.name == NAME).exists()


def test_one_button_makes_a_card_for_each_station_that_has_none(site, game, console):
    page = f"/admin/judged/judges/?id={game}"
    first, again = console.post(page), console.post(page)
    assert len(codes_on(first)) == 2
    assert codes_on(again) == codes_on(first)
    start(site, game)
    assert judges(site, game) == [(NAME, [1]), ("Костёр", [2])]
    holder_of_card(site, codes_on(first)[1]).send(game, "mark", **CELL | {"station": 2})


def test_each_member_of_a_jury_gets_the_whole_sheet(site, console):
    site.players(4)
    game = site.organiser.launch(judged_file(settings={"preset": "jury"}))
    page = f"/admin/judged/judges/?id={game}"
    assert console.post(page, count="0").status_code == 400
    assert len(codes_on(console.post(page, count="2"))) == 2
    assert judges(site, game) == [("Judge 1", [1, 2]), ("Judge 2", [1, 2])]


def test_a_judge_is_added_and_given_other_stations_with_the_same_card(site, game, console):
    start(site, game)
    form = f"/admin/judged/judges/new?id={game}"
    assert "Tick at least one" in console.post(form, name="Оля").text
    (card,) = codes_on(console.post(form, name="Оля", stations=["2"]))
    judge = holder_of_card(site, card)
    console.post(f"/admin/judged/judges/edit?id={game}&judge=1", name="Ольга", stations=["1", "2"])
    judge.send(game, "mark", **CELL)
    assert judges(site, game) == [("Ольга", [1, 2])]


def test_a_replaced_or_removed_card_ends_and_its_marks_stay(site, game, console):
    old = holder_of_card(site, old_card := appoint(site, game))
    start(site, game)
    old.send(game, "mark", **CELL)
    (new_card,) = codes_on(console.post(f"/admin/judged/judges/replace?id={game}", judge=1))
    assert old.refused(game, "mark", **CELL) == (401, "bad_token")
    new = holder_of_card(site, new_card)
    assert [cell["value"] for cell in new.view(game)["me"]["sheet"]["stations"][0]["cells"]] == [None, 7.5]

    console.post(f"/admin/judged/judges/remove?id={game}", judge=1)
    assert new.refused(game, "mark", **CELL) == (401, "bad_token")
    assert [site.anonymous.call("POST", "tokens", {"card": each})[0] for each in (old_card, new_card)] == [401, 401]
    assert site.organiser.view(game)["public"]["standings"][0]["score"] == 7.5


def test_a_card_outlasts_a_reset(site, game):
    judge = holder_of_card(site, appoint(site, game))
    start(site, game)
    site.organiser.send(game, "set_status", status="DEVELOP", reset=True)
    start(site, game)
    judge.send(game, "mark", **CELL)


@pytest.mark.parametrize("statuses", [(), ("WAITING_ACTIVE", "ACTIVE", "FINISHED")], ids=["draft", "finished"])
def test_the_names_of_judges_and_acts_are_erased_with_the_shift(site, game, statuses):
    site.smena.games.delete(game)
    file = judged_file(stations=[{"title": "Вокал", "judge": NAME}], acts=[{"title": "Поёт Судейкина"}])
    appoint(site, game := site.organiser.create(file))
    site.organiser.set_status(game, *statuses)
    with transaction():
        Shift.update(ends_at=site.now).execute()
    erase_shift(site.smena, Shift.get())
    stored = [list(table.select().dicts()) for table in (Account, AuditEntry, Game, JournalEntry)]
    assert [rows for rows in stored if "Судейкина" in str(rows)] == []
    assert [station.title for station in stations_of(Game.get())] == ["Вокал"]
