"""A form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
import requests
from peewee import OperationalError

from models import Game, SentForm
from runtime.database import sent_forms
from tests.dozor.quests import quest_file
from tests.limits.pages import Page
from tests.support.api import PASSWORD
from tests.support.forms import OpenForm, text_of
from tests.support.server import Server
from tests.tournament.cups import picture


def lose_reply(form, **fields):
    """As a browser does with the first tap's reply: not even its cookie is kept."""
    cookie = form.browser.client.get_cookie("smena").value
    response = form.post(fields)
    form.browser.client.set_cookie("smena", cookie)
    return response


@pytest.fixture
def new_cup(site):
    return OpenForm(site.browser("boss"), "/admin/tournament/new/", "title")


@pytest.mark.storage
@pytest.mark.parametrize(("login", "path"), [("boss", "/admin/tournament/new/"), ("player1", "/tournaments/new")])
def test_a_double_tap_on_create_makes_one_tournament(site, login, path):
    form = OpenForm(site.browser(login), path, "title")
    first = lose_reply(form, title="Кубок")
    site.restart()
    second = form.post(title="Кубок")
    assert Game.select().count() == 1
    assert (second.status_code, second.location) == (302, first.location)


def register_at_once(*servers):
    """Whether each tap ends on a page of the new account."""
    opened = requests.get(f"{servers[0].url}/register", timeout=30)
    fields = Page("/", opened.text).forms[0].fields | {"login": "Ёжик", "password": PASSWORD}

    def tap(server):
        page = requests.post(f"{server.url}/register", fields, cookies=opened.cookies, timeout=30)
        return page.ok and 'data-login="Ёжик"' in page.text

    with ThreadPoolExecutor(len(servers)) as pool:
        return list(pool.map(tap, servers))


def test_taps_at_the_same_moment_make_one_account_and_all_are_signed_in(server):
    assert register_at_once(*[server] * 4) == [True] * 4


def test_so_do_taps_that_reach_two_servers(tmp_path, postgres, redis):
    shared = {"SMENA_DATABASE_URL": postgres.new_database(), "SMENA_REDIS_URL": redis.url}
    with closing(Server(tmp_path, **shared)) as first, closing(Server(tmp_path, beside=first, **shared)) as second:
        assert register_at_once(first, second, first, second) == [True] * 4


def test_a_refused_form_can_be_mended_and_other_values_are_another_sending(new_cup):
    assert [new_cup.post(title=title).status_code for title in ("", "Один", "Два", "Один")] == [400, 302, 302, 302]
    assert [game.title for game in Game.select().order_by(Game.id)] == ["Один", "Два"]


def test_a_form_that_was_refused_can_go_again_as_it_is(site):
    game = site.organiser.set_status(site.organiser.create(quest_file(teams=[{"name": "Совы"}])), "WAITING_ACTIVE")
    form = OpenForm(site.browser("boss"), f"/admin/dozor/edit/?id={game}", "title")
    assert form.post(title="Ночь").status_code == 400
    site.organiser.set_status(game, "DEVELOP")
    assert form.post(title="Ночь").status_code == 302


def test_another_file_is_another_sending(site):
    form = OpenForm(site.browser("boss"), "/admin/tournament-options/", "banner_text")
    assert form.post({"banner_image-upload": (BytesIO(picture()), "a.png")}).status_code == 302
    assert form.post({"banner_image-upload": (BytesIO(b"no picture"), "a.png")}).status_code == 400


def test_a_program_that_sends_no_id_acts_each_time(new_cup):
    for _ in range(2):
        new_cup.post(title="Кубок", form_id=None)
    assert Game.select().count() == 2


def test_a_repeat_shows_the_same_password_which_is_not_stored_and_is_for_its_sender_only(site):
    form = OpenForm(console := site.browser("boss"), "/admin/people/new/", "login")
    lose_reply(form, login="Ёжик", role="player")
    password = re.search(r"The password of Ёжик is (\S+)", text_of(form.send(login="Ёжик", role="player")))[1]
    assert site.anonymous.ok("POST", "tokens", {"login": "Ёжик", "password": password})
    stored = b"".join(path.read_bytes() for path in site.settings.data.glob("smena.db*"))
    assert [secret for secret in (password, form.fields["form_id"]) if secret.encode() in stored] == []
    console.post("/logout")
    assert password not in form.send(login="Ёжик", role="player").text


def test_a_double_tap_on_changing_the_password_leaves_the_person_signed_in(site):
    form = OpenForm(site.browser("player1"), "/profile/password", "current")
    lose_reply(form, current=PASSWORD, password="another horse")
    assert "The password is changed." in form.send(current=PASSWORD, password="another horse").text


def test_signing_in_again_from_the_same_page_works(site):
    site.account("player1")
    form = OpenForm(browser := site.browser(), "/login", "login")
    for _ in range(2):
        assert 'data-login="player1"' in form.send(login="player1", password=PASSWORD).text
        browser.post("/logout")


def test_a_form_whose_server_stopped_halfway_is_not_sent_again_blindly(site, new_cup):
    new_cup.post(title="Кубок")
    SentForm.update(sealed_reply=None).execute()
    site.restart(after_s=sent_forms.LONGEST_WORK_MS / 1000)
    assert "may have been done" in new_cup.post(title="Кубок").text
    assert Game.select().count() == 1


def test_replies_are_kept_for_an_hour(site, new_cup):
    new_cup.post(title="Один")
    site.now += sent_forms.KEPT_MS
    new_cup.post(title="Два")
    assert SentForm.select().count() == 1


def test_a_form_still_works_when_its_id_cannot_be_stored(new_cup, monkeypatch):
    def full(**_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(SentForm, "create", full)
    assert new_cup.post(title="Кубок").status_code == 302


def test_the_language_can_be_changed_on_a_page_that_answered_a_form(site):
    form = OpenForm(browser := site.browser("player1"), "/profile", "number")
    for _ in range(2):
        refused = form.send(number="1234")
        assert refused.status_code == 400
        page = browser.get(re.search(r'href="(/language/en[^"]+)"', refused.text)[1], follow_redirects=True)
        assert (page.status_code, page.request.path) == (200, "/profile")
        form = form.as_returned(refused)
