"""A guest gives a name, and gets a seat in one quiz and nothing else."""

import pytest

from models import Account, GamePass
from runtime.database.options import set_option
from runtime.database.transactions import transaction
from scenarios.quiz.commands import GUEST_NAME_LENGTH
from tests.quiz.quizzes import HEDGEHOGS, quiz_file
from tests.results import camp
from tests.shifts.test_erasure import erase, rows_with
from tests.support.api import Caller


@pytest.fixture
def quiz(site):
    site.players(4)
    return site.organiser.launch(quiz_file(guests=True, most_guests=150))


def enter(site, game, name):
    reply = site.anonymous.ok("POST", f"games/{game}/guests", {"name": name})
    return Caller(site.anonymous.transport, reply["team"], reply["token"])


def refusal(site, game, name):
    status, reply = site.anonymous.call("POST", f"games/{game}/guests", {"name": name})
    return status, reply["error"]["code"]


def names(site, game):
    return [line["team"] for line in site.anonymous.view(game)["public"]["standings"]]


def test_a_guest_plays_with_registration_closed_and_a_roster_and_keeps_the_seat(site, quiz):
    camp.put_in(camp.add_shift(site), quiz, roster_only=True)
    with transaction():
        set_option("registration_open", False)
    phone = site.browser()
    assert phone.post(f"/games/{quiz}/guest", name=" Аня ").request.path == f"/games/{quiz}"
    site.restart()
    again = site.app.test_client()
    again.set_cookie("smena", phone.client.get_cookie("smena").value)
    assert again.get(f"/games/{quiz}/guest").location == f"/games/{quiz}"
    me = again.get(f"/api/v1/games/{quiz}").json["me"]
    assert (me["team"], me["guest"]) == ("Аня", True)


def test_the_token_opens_only_its_own_game(site, quiz):
    guest, other = enter(site, quiz, "Аня"), site.organiser.launch(quiz_file(guests=True))
    site.organiser.send(quiz, "ask", question=1)
    guest.send(quiz, "answer", question=1, answer=0)
    assert guest.refused(other, "join") == (403, "one_game_only")
    assert guest.call("GET", "me")[0] == guest.call("POST", "games", quiz_file())[0] == 403


@pytest.mark.parametrize("name", ["аня", "А\u200dня", "Аня\ufe0f", "Аня\u200b ", "ежики", HEDGEHOGS])
def test_a_name_that_reads_like_another_is_refused_and_leaves_no_account(site, quiz, name):
    enter(site, quiz, "Аня")
    assert refusal(site, quiz, name) == (409, "name_taken")
    assert GamePass.select().count() == 1


def test_a_guest_cannot_pass_for_a_player_who_has_joined(site, quiz):
    site.account("vera").send(quiz, "join")
    assert refusal(site, quiz, "Vera") == (409, "name_taken")
    assert GamePass.select().count() == 0


@pytest.mark.parametrize("name", ["", " ", "\u200b\u3164", "я" * (GUEST_NAME_LENGTH + 1)])
def test_a_name_must_be_visible_and_short(site, quiz, name):
    assert refusal(site, quiz, name) == (400, "invalid")
    assert 'class="error"' in site.browser().post(f"/games/{quiz}/guest", name=name).text


def test_the_form_keeps_a_refused_name_and_says_why(site, quiz):
    page = site.browser().post(f"/games/{quiz}/guest", name="совы")
    assert (page.status_code, 'value="совы"' in page.text, "already called" in page.text) == (409, True, True)


def test_a_whole_hall_comes_from_one_address_up_to_the_limit(site, quiz):
    for number in range(150):
        enter(site, quiz, f"Гость {number}")
    assert refusal(site, quiz, "Лишний") == (409, "too_many_guests")


def test_only_a_live_quiz_that_takes_guests_does(site, quiz):
    closed, draft = site.organiser.launch(quiz_file()), site.organiser.create(quiz_file(guests=True))
    assert refusal(site, closed, "Аня") == (403, "no_guests")
    assert site.browser().get(f"/games/{closed}/guest").location == f"/games/{closed}"
    for game in (draft, camp.running_quest(site.organiser), 999):
        assert refusal(site, game, "Аня") == (404, "game_not_found")
        assert site.browser().get(f"/games/{game}/guest").status_code == 404
    site.organiser.set_status(quiz, "FINISHED")
    assert refusal(site, quiz, "Аня") == (409, "game_over")


def test_a_removed_guest_is_told_and_cannot_come_back_by_scanning_again(site, quiz):
    phone = site.browser()
    phone.post(f"/games/{quiz}/guest", name="Грубиян")
    site.organiser.send(quiz, "remove_guest", team="Грубиян")
    assert "You were removed from this quiz." in phone.post(f"/games/{quiz}/guest", name="Паинька").text
    assert not {"Грубиян", "Паинька"} & set(names(site, quiz))


def test_guests_go_with_their_game(site, quiz):
    enter(site, quiz, "Аня")
    site.smena.games.delete(quiz)
    assert not Account.select().where(Account.name == "Аня").exists()


def test_the_projectors_code_leads_to_the_name_only_where_guests_are_taken(site, quiz, monkeypatch):
    monkeypatch.setattr("runtime.addresses.lan_hosts", lambda: ["192.168.1.5"])
    closed = site.organiser.launch(quiz_file())
    links = [site.browser().get(f"/games/{game}/projector/scene").json["join"]["url"] for game in (quiz, closed)]
    assert links == [f"http://192.168.1.5/games/{quiz}/guest", f"http://192.168.1.5/games/{closed}"]


def test_guests_are_erased_with_the_shift(site, quiz):
    camp.put_in(camp.add_shift(site), quiz)
    guest, console = enter(site, quiz, "Аня Тайная"), site.browser("boss")
    site.organiser.send(quiz, "ask", question=1)
    guest.send(quiz, "answer", question=1, answer=0)
    site.organiser.send(quiz, "rename_guest", team="Аня Тайная", name="Аня Явная")
    site.organiser.set_status(quiz, "FINISHED")
    assert rows_with("Явная")
    erase(console)
    assert rows_with("Тайная", "Явная") == []
    assert guest.call("GET", f"games/{quiz}")[0] == 401
    assert [line["score"] for line in site.anonymous.view(quiz)["public"]["standings"]] == [1, 0, 0]
