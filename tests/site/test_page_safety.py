"""The content policy, and users' text in pages."""

import pytest

from tests.dozor.quests import quest_file


@pytest.fixture
def game(site):
    site.players(3)
    return site.organiser.launch(quest_file())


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
