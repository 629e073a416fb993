"""Roles, CSRF and headers, checked over every route that the application has."""

import re

import pytest

from scenarios.state import Role
from tests.dozor.quests import quest_file

FOR_MODERATORS = {
    "admin.index",
    "control.index",
    "control.show",
    "control.when",
    "dozor_board.contacts",
    "tournament_queue.index",
    "tournament_queue.set_listed",
}


def console_routes(site):
    for rule in site.app.url_map.iter_rules():
        if rule.rule.startswith("/admin") and not rule.endpoint.endswith(".static"):
            for method in rule.methods & {"GET", "POST"}:
                yield rule.endpoint, method, re.sub(r"<[^>]+>", "1", rule.rule) + "?id=1&game=1"


def open_route(browser, method, path):
    token = {"csrf_token": browser.csrf_token} if method == "POST" else None
    return browser.client.open(path, method=method, data=token)


@pytest.fixture
def game(site):
    site.players(3)
    return site.organiser.launch(quest_file())


def test_the_console_is_closed_to_visitors_and_players(site, game):
    visitor, player = site.browser(), site.browser("player1")
    for _, method, path in console_routes(site):
        assert open_route(visitor, method, path).location.startswith("/login"), path
        assert open_route(player, method, path).status_code == 403, path


def test_a_moderator_gets_only_their_pages_and_sees_no_code(site, game):
    site.account("mod", Role.MODERATOR)
    site.account("player1").send(game, "enter_code", point=1, code="СОВА17")
    moderator = site.browser("mod")
    allowed = set()
    for endpoint, method, path in console_routes(site):
        response = open_route(moderator, method, path)
        assert not re.search("СОВА17|ЛУНА5|Под корнями", response.text), path
        if response.status_code != 403:
            allowed.add(endpoint)
    assert allowed == FOR_MODERATORS


def test_no_console_route_fails_on_an_empty_request(site, game):
    console = site.browser("boss")
    for _, method, path in console_routes(site):
        for query in ("", "?id=x&page=-1&sort=99", f"?id={10**30}&page={10**30}", "?id=1&game=1"):
            assert open_route(console, method, path.partition("?")[0] + query).status_code < 500, path + query


def test_a_cookie_needs_a_csrf_token(site, game):
    console = site.browser("boss")
    for _, method, path in console_routes(site):
        assert method == "GET" or console.client.post(path).status_code == 403, path
    pause = {"path": f"/api/v1/games/{game}/commands", "json": {"id": "1", "type": "pause"}}
    assert console.client.post(**pause).json["error"]["code"] == "bad_csrf_token"
    assert console.client.post(**pause, headers={"X-CSRFToken": console.csrf_token}).json["ok"]


@pytest.mark.parametrize("path", ["/", "/profile", "/games/1", "/signal", "/register", "/no-such-page"])
def test_player_pages_have_a_strict_policy_and_the_profile_link(site, game, path):
    page = site.browser("player1").get(path)
    policy = page.headers["Content-Security-Policy"]
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy
    assert 'href="/profile"' in page.text.partition("</header>")[0]


def test_text_stays_text_in_pages(site):
    site.players(3)
    game = site.organiser.launch(quest_file(title="</script><script>alert(1)</script>"))
    for path in ("/", f"/games/{game}", "/admin/", f"/admin/games/{game}", "/admin/dozor/"):
        assert "<script>alert" not in site.browser("boss").get(path).text
