"""What scripts draw is translated too, and the choice of a language holds on every kind of page."""

from playwright.sync_api import expect

from tests.languages.crawling import english_in
from tests.support.kits import KITS


def test_live_pages_follow_the_browser_until_someone_picks_a_language(server, devices):
    players = server.players(4)
    games = [kit.running(server.organiser, players) for kit in KITS.values()]
    console = devices.desktop("admin", server.printed_password("admin"), locale="uk-UA")
    phone = devices.phone("player1", locale="uk-UA")
    screens = []
    for game in games:
        console.goto(f"/admin/results/{game}")
        projector = console.locator('a[href^="/projector/"]').first.get_attribute("href")
        screens += [(console, f"/admin/games/{game}"), (console, projector), (phone, f"/games/{game}")]

    for language in ("uk", "ru"):
        for page, path in screens:
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", language)
            assert english_in(page.inner_text("body")) == set(), path
        for page in (console, phone):
            page.goto("/language/ru")
