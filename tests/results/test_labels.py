"""A number is said to be a team's, and a time to be another zone's."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.results.camp import play_cup, projector_link, put_in
from tests.shifts.camp import enrol
from tests.tournament.cups import cup_file


def names_projected(site, console, page, part):
    scene = site.browser().get(projector_link(console, page) + "/scene", headers={"Accept-Language": "ru"}).json
    return sorted(row["name"] for row in scene[part])


def test_numbered_teams_are_called_teams_and_a_numbered_login_is_not(site):
    enrol(site, [{"login": "7", "team": "1"}, {"login": "8", "team": "2"}])
    quest = put_in(1, site.organiser.launch(quest_file(teams=[{"name": "1"}, {"name": "2"}])))
    site.organiser.set_status(quest, "FINISHED")
    cup = site.organiser.set_status(site.organiser.create(cup_file()), "WAITING_ACTIVE")
    for login in "78":
        site.account(login).send(cup, "join")
    play_cup(site.organiser, site.organiser.set_status(cup, "ACTIVE"))
    console = site.browser("boss")

    assert names_projected(site, console, f"/admin/results/{quest}", "rows") == ["Отряд 1", "Отряд 2"]
    assert names_projected(site, console, "/admin/standings/1", "teams") == ["Отряд 1", "Отряд 2"]
    assert names_projected(site, console, f"/admin/results/{cup}", "rows") == ["7", "8"]
    for page in (f"/admin/results/{quest}", "/admin/standings/1"):
        assert "<strong>Team 1</strong>" in console.get(page).text


def test_a_time_in_another_zone_than_the_servers_names_it(site):
    site.players(5)
    start = datetime.fromtimestamp(site.now / 1000 + 86_400, UTC).replace(hour=12, minute=0).isoformat()
    for zone in (site.settings.timezone, "GMT+13"):
        game = site.organiser.create(quest_file() | {"starts_at": start, "timezone": zone})
        site.organiser.set_status(game, "WAITING_ACTIVE")
    for page in (site.browser().get("/").text, site.browser("boss").get("/admin/").text):
        assert "01:00 (GMT+13)" in page
        assert f"({site.settings.timezone})" not in page


def test_a_phone_names_the_zone_when_its_own_clock_differs(server, devices):
    server.players(5)
    game = server.organiser.launch(quest_file(timezone="Europe/Kyiv"))
    server.organiser.send(game, "message", text="Ужин")
    for zone, is_named in (("Europe/Kyiv", False), ("Asia/Tokyo", True)):
        phone = devices.phone(timezone_id=zone)
        phone.goto(f"/games/{game}")
        expect(phone.locator("#messages")).to_contain_text("Ужин")
        assert ("(Europe/Kyiv)" in phone.inner_text("#messages")) is is_named
