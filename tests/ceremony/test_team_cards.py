"""The card for a counsellor's phone: it plays for its team, and is nobody."""

import re

import pytest

from models import Account, RosterEntry, Shift, Team, TeamCard
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_shift
from runtime.shifts.cards import Cards
from runtime.standings.shift import standings_of
from tests.judged.contests import judged_file
from tests.quiz.quizzes import quiz_file
from tests.results import camp
from tests.shifts.camp import by_card, signed_in, try_card
from tests.support.forms import OpenForm, text_of
from tests.support.kits import KITS
from tests.tournament.cups import matches_of

TEAMS = [{"name": "Ёжики"}, {"name": "Совы"}]
MAKE = "/admin/shifts/team-cards/?shift=1"


def code_of(site, team):
    return Cards(site.smena).code_of(TeamCard.get(team=Team.get(name=team)))


def team_page(name):
    return f"/admin/teams/edit/?id={Team.get(name=name).id}"


@pytest.fixture
def code(site, shift, console):
    console.post(MAKE)
    return code_of(site, "Совы")


@pytest.mark.storage
def test_it_wins_a_quest_for_its_team_and_is_in_no_list_of_people(site, shift, console, code):
    counsellor = by_card(site, code)
    game = camp.put_in(shift, site.organiser.launch(camp.quest_file(teams=TEAMS)), roster_only=True)
    phone = site.browser()
    assert "Your game" in phone.post("/card", card=code).text
    camp.score(counsellor, game, "СОВА17")
    site.organiser.set_status(game, "FINISHED")
    assert standings_of(shift).teams[0].who == "Совы"
    for page in (
        *("/admin/shifts/1", "/admin/people/", "/admin/teams/", team_page("Совы"), f"/admin/results/{game}"),
        *("/admin/shifts/roster/?shift=1&format=csv", f"/admin/results/{game}/export.csv", "/admin/standings/1"),
        *(f"/admin/diplomas/game/{game}?who=members&for_all=y", "/admin/diplomas/shift/1?who=players&for_all=y"),
    ):
        response = console.get(page)
        assert (response.status_code, "★" in response.text) == (200, False), page
    assert "4 On the roster" in text_of(console.get("/admin/shifts/1"))
    with transaction():
        RosterEntry.delete().execute()
    assert "★ Совы" not in {line.who.login for line in standings_of(shift).players} != set()


def test_one_made_during_a_quest_is_seated_at_once(site, shift, console):
    game = site.organiser.launch(camp.quest_file(teams=TEAMS))
    console.post(MAKE, team=Team.get(name="Совы").id)
    assert TeamCard.select().count() == 1
    assert by_card(site, code_of(site, "Совы")).ok("GET", f"games/{game}")["me"]["team"] == "Совы"


def test_it_answers_for_its_team_in_a_hall_quiz(site, code):
    game, counsellor = site.organiser.launch(quiz_file(TEAMS)), by_card(site, code)
    site.organiser.send(game, "ask", question=1)
    for caller, answer in ((counsellor, 0), (site.account("player1"), 1)):
        assert caller.send(game, "answer", question=1, answer=answer)["ok"]
    assert counsellor.ok("GET", f"games/{game}")["me"]["team"] == "Совы"


def test_its_home_page_has_the_programme_and_its_teams_line(site, shift, console, code, players):
    camp.put_in(shift, camp.finished_quest(site, players))
    OpenForm(console, "/admin/programme/1", "text").send(text="22:00 Отбой")
    OpenForm(console, "/admin/standings/1", "shown").send()
    phone = site.browser()
    home = phone.post("/card", card=code).text
    assert ("Отбой" in home, "/shifts/1/standings" in home) == (True, True)
    assert phone.get("/shifts/1/standings").status_code == 200


def test_it_reports_its_teams_match_in_a_cup(site, code):
    game = site.organiser.launch(camp.cup_file() | {"entrants": TEAMS})
    (match,) = matches_of(site.organiser, game)
    by_card(site, code).send(game, "report", match=match["id"], winner="Совы")
    assert matches_of(site.organiser, game)[0]["state"] == "reported"


@pytest.mark.parametrize("paused", [False, True])
def test_one_made_during_a_cup_is_seated_at_once(site, shift, console, paused):
    game = site.organiser.launch(camp.cup_file() | {"entrants": TEAMS})
    if paused:
        site.organiser.send(game, "pause")
    console.post(MAKE)
    if paused:
        site.organiser.send(game, "resume")
    site.restart()
    (match,) = matches_of(site.organiser, game)
    by_card(site, code_of(site, "Совы")).send(game, "report", match=match["id"], winner="Совы")
    assert matches_of(site.organiser, game)[0]["state"] == "reported"
    assert by_card(site, code_of(site, "Лисы")).ok("GET", f"games/{game}")["me"] is None


def test_its_home_page_offers_nothing_that_it_would_be_refused(site, code):
    home = site.browser().post("/card", card=code).text
    for path in ("/boom/new", "/tournaments/new", "/knockout/practice"):
        assert (path in home, path in site.browser("player1").get("/").text) == (False, True)


def test_marks_that_run_all_shift_are_watched_and_give_way_to_an_announced_quest(site, code):
    phone = site.browser()
    site.organiser.launch(judged_file(title="Чистота", teams=TEAMS))
    assert "Чистота Judged event Watch the game" in text_of(phone.post("/card", card=code))
    site.organiser.set_status(site.organiser.create(camp.quest_file(teams=TEAMS)), "WAITING_ACTIVE")
    assert re.search('class="headline">(.*?)<', phone.get("/").text)[1] == "Ночной дозор"


def test_it_does_nothing_as_a_person(site, players, code):
    counsellor, phone = by_card(site, code), site.browser()
    show = KITS["knockout"].announced(site.organiser, players)
    for method, path, body in (
        ("POST", f"games/{show}/commands", {"id": "1", "type": "join"}),
        ("POST", "games", camp.cup_file()),
        ("PATCH", "me", {"name": "Вожатый"}),
    ):
        status, reply = counsellor.call(method, path, body)
        assert (status, reply["error"]["code"]) == (403, "team_card_only")
    assert "/admin" not in phone.post("/card", card=code).text
    assert phone.post("/join/Ёжики").status_code == phone.get("/admin/").status_code == 403
    assert "About me" not in phone.get("/profile").text


def test_it_is_printed_with_the_login_cards_or_alone(site, shift, console, code, monkeypatch):
    monkeypatch.setattr("console.shifts.cards.shareable", lambda path: f"http://camp.test{path}")

    def names(query):
        return re.findall("<h2>(.*?)</h2>", console.get(f"/admin/shifts/cards/?shift=1&{query}").text)

    with transaction():
        RosterEntry.update(Cards(site.smena).fresh()).where(
            RosterEntry.account == Account.get(login="player3")
        ).execute()
    assert names("team=Совы") == ["★ Совы", "player3"]
    assert names("only=teams") == ["★ Ёжики", "★ Лисы", "★ Совы"]
    console.post(MAKE)
    assert code_of(site, "Совы") == code


@pytest.mark.storage
def test_it_follows_a_renaming_and_a_replaced_one_stops_working(site, console, code):
    counsellor = by_card(site, code)
    OpenForm(console, team_page("Совы"), "name").send(name="Филины")
    assert try_card(site, code) == (200, "★ Филины")
    OpenForm(console, team_page("Филины"), "replace").send()
    assert (signed_in(counsellor), try_card(site, code)) == (False, (401, "wrong_card"))
    assert try_card(site, code_of(site, "Филины")) == (200, "★ Филины")


@pytest.mark.parametrize(("word", "change"), [("back", {}), ("delete", {}), ("name", {"shift_id": ""})])
def test_it_ends_when_taken_back_and_when_its_team_is_deleted_or_leaves(site, console, code, word, change):
    counsellor = by_card(site, code)
    OpenForm(console, team_page("Совы"), word).send(change)
    assert (signed_in(counsellor), try_card(site, code)) == (False, (401, "wrong_card"))


def test_it_ends_with_the_shift_and_is_erased_with_it(site, console, code):
    counsellor = by_card(site, code)
    console.post("/admin/shifts/ending/now?shift=1")
    assert (signed_in(counsellor), try_card(site, code)) == (False, (401, "card_expired"))
    assert erase_shift(site.smena, Shift.get()).people == 4
    assert not Account.select().where(Account.login.contains("Совы")).exists()
    assert {card.card_sealed for card in TeamCard.select()} == {None}
