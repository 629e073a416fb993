"""An account that belongs to one game. What it may do elsewhere is the "pass" column of test_access.py."""

import pytest

from models import Account, Entrant, Game, GamePass, RosterEntry, Shift, Token
from runtime.accounts import passes
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_shift
from runtime.shifts.cards import Cards
from tests.limits.access import ROUTES
from tests.limits.routes import address
from tests.limits.test_access import SIGNING_OUT, is_turned_away
from tests.results.camp import put_in
from tests.support.kits import FILES, KITS
from tests.support.passes import card_of_pass, holder_of_card, holder_of_pass
from tests.support.roles import ANYONE

NAME = "Вера Гостева"
ONLY_IN_ITS_GAME = {("POST", "/api/v1/games/<game>/commands"), ("GET", "/games/<game_id>/media/<name>")}


@pytest.fixture
def shift(site):
    return site.organiser.call("POST", "roster", {"players": [{"login": "petya"}]})[1]["shift"]


def announced(site, shift, **columns):
    game = site.organiser.set_status(site.organiser.create(FILES["knockout"]), "WAITING_ACTIVE")
    return put_in(shift, game, **columns)


def end(site, shift):
    with transaction():
        Shift.update(ends_at=site.now).where(Shift.id == shift).execute()


def code_of(reply):
    return reply[0], reply[1]["error"]["code"]


@pytest.mark.sqlite_only
def test_in_its_own_game_a_pass_opens_only_the_page_the_media_and_commands(world):
    for kind, game in world.running.items():
        world.pass_card = card_of_pass(world.site, game)
        browser, admitted = world.browser("pass"), set()
        fields = {"csrf_token": browser.csrf_token}
        for (method, route), roles in ROUTES.items():
            if roles != ANYONE and route not in SIGNING_OUT:
                path = address(world, route, game=game, game_id=game)
                data = KITS[kind].forms.get(route, dict)() | fields
                response = browser.client.open(path, method=method, query_string={"id": game, "game": game}, data=data)
                admitted |= set() if is_turned_away(response) else {(method, route)}
        assert admitted == ONLY_IN_ITS_GAME, kind


@pytest.mark.storage
def test_a_pass_plays_in_its_game_even_a_limited_one_and_is_no_entrant(site, shift):
    own, other = (announced(site, shift, roster_only=True) for _ in range(2))
    guest = holder_of_pass(site, own)
    guest.send(own, "join")
    assert guest.view(own)["me"]
    assert not Entrant.select().exists()
    assert guest.refused(other, "join") == guest.refused(announced(site, shift), "join") == (403, "one_game_only")
    assert guest.call("GET", f"games/{other}")[0] == 401
    assert code_of(guest.call("GET", "me")) == (403, "one_game_only")


def test_the_card_and_the_home_page_lead_to_its_game_and_a_login_card_takes_over(site, shift):
    game, phone = site.organiser.create(FILES["knockout"]), site.browser()
    assert "The game is not announced yet" in phone.post("/card", card=card_of_pass(site, game)).text
    site.organiser.set_status(game, "WAITING_ACTIVE")
    assert phone.get("/").location == f"/games/{game}"
    assert f"This phone is signed in as {NAME}" in phone.get("/card").text
    assert 'data-login="petya"' in phone.post("/card", card=Cards(site.smena).code_of(RosterEntry.get())).text
    assert not Token.select().where(Token.account.in_(GamePass.select(GamePass.account))).exists()


def test_the_console_shows_no_pass_among_people(site, shift):
    guest, console = holder_of_pass(site, announced(site, shift)), site.browser("boss")
    for path in ("people/", "people/?search=Вера", "teams/new/", "audit/", f"shifts/{shift}"):
        page = console.get(f"/admin/{path}", follow_redirects=True).text
        assert [each for each in (NAME, guest.login) if each in page] == [], path
    assert console.get(f"/admin/people/edit/?id={GamePass.get().account_id}").status_code == 404
    site.organiser.call("POST", "roster", {"players": [{"name": NAME}]})
    assert Account.select().where(Account.name == NAME).count() == 2, "the roster took the pass for a person"
    assert site.anonymous.call("POST", "tokens", {"login": guest.login, "password": ""})[0] == 401


@pytest.mark.storage
def test_a_pass_ends_with_the_shift_and_is_erased_with_it(site, shift):
    game = announced(site, shift)
    guest = holder_of_card(site, card := card_of_pass(site, game))
    site.organiser.set_status(game, "CANCELLED")
    end(site, shift)
    assert code_of(guest.call("GET", f"games/{game}")) == (401, "bad_token")
    assert code_of(site.anonymous.call("POST", "tokens", {"card": card})) == (401, "card_expired")
    site.wait(6)
    assert not Token.select().where(Token.account == GamePass.get().account_id).exists()
    erase_shift(site.smena, Shift.get_by_id(shift))
    assert (GamePass.get().account.name, GamePass.get().card_sealed) == ("", None)


@pytest.mark.storage
def test_with_no_shift_a_pass_outlasts_its_game_by_a_week_and_goes_with_the_next_erasure(site, shift):
    over, live = announced(site, None), announced(site, None)
    early, late = holder_of_pass(site, over, "Рано"), holder_of_pass(site, live, "Поздно")
    site.organiser.set_status(over, "CANCELLED")
    assert early.call("GET", f"games/{over}")[0] == 200
    site.now += passes.OUTLASTS_GAME_MS
    assert early.call("GET", f"games/{over}")[0] == 401
    end(site, shift)
    erase_shift(site.smena, Shift.get_by_id(shift))
    assert [each.account.name for each in GamePass.select().order_by(GamePass.id)] == ["", "Поздно"]
    assert late.call("GET", f"games/{live}")[0] == 200


@pytest.mark.storage
def test_a_pass_is_deleted_with_its_game(site, shift):
    holder_of_pass(site, game := announced(site, shift))
    site.smena.games.delete(game)
    assert sorted(Account.select(Account.login).scalars()) == ["boss", "petya"]


def test_a_game_has_a_limit_of_passes(site, shift, monkeypatch):
    monkeypatch.setattr(passes, "MOST_PASSES", 1)
    holder_of_pass(site, game := announced(site, shift))
    with pytest.raises(passes.Conflict, match="limit of"):
        passes.create(Game.get_by_id(game), "Лишний", site.now)
