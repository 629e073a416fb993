"""What a visitor finds on a tournament site: its home page, and the previews of its links."""

import pytest

from tests.site.test_owner import preview
from tests.support.forms import text_of
from tests.tournament.clubs import found, open_league, team_cup
from tests.tournament.cups import cup_file
from tests.tournament.rated import beat, new_season


@pytest.fixture
def owls(site):
    """The team that has won “Last week”."""
    open_league()
    players, game = site.players(4), team_cup(site.organiser, "Last week")
    teams = {found("Owls", *players[:2]): players[0], found("Foxes", *players[2:]): players[2]}
    for team, captain in teams.items():
        captain.send(game, "line_up", club=team)
    site.organiser.set_status(game, "ACTIVE")
    beat(site, game, "Owls", "Foxes")
    return next(iter(teams))


def test_the_home_page_has_each_tournament_once_and_a_search_finds_them_all(site, owls):
    coming = site.organiser.create(cup_file("This week") | {"starts_at": "2030-07-06T19:00:00+00:00"})
    site.organiser.set_status(coming, "WAITING_ACTIVE")
    site.players(1)[0].send(coming, "join")

    for reader in (site.browser(), site.browser("player1")):
        home = text_of(reader.get("/"))
        assert (home.count("This week"), home.count("Last week")) == (1, 1)
        assert "6 July, 19:00 (UTC)" in home
        assert "First place Owls" in home
    searched = text_of(site.browser().get("/?name=week")).partition("Clear the filters")[2]
    assert "This week" in searched
    assert "Last week" in searched


def test_a_link_to_a_team_a_player_or_a_season_has_a_preview(site, owls):
    season, messenger = new_season(site, games=[1]), site.browser()

    team = preview(messenger.get(f"/ratings/teams/{owls}"))

    assert (team["title"], team["description"]) == ("Owls", "Rating 1105 · No. 1 by rating")
    titles = {"/ratings": "Ratings", "/ratings/players/player1": "player1", f"/seasons/{season}": "Winter"}
    assert {path: preview(messenger.get(path))["title"] for path in titles} == titles


def test_a_place_leads_to_its_own_page_of_the_ratings(site, owls, monkeypatch):
    monkeypatch.setattr("player.tournament.league_pages.LINES_PER_PAGE", 2)

    assert 'href="/ratings?players=2#players"' in site.browser().get("/ratings/players/player3").text
    assert "player3" in site.browser().get("/ratings?players=2").text


def test_the_consoles_list_has_no_column_for_shifts_until_there_is_one(site, owls):
    def listed():
        return text_of(site.browser("boss").get("/admin/tournament/"))

    assert "Last week" in listed()
    assert "Camp shift" not in listed()
    site.organiser.ok("POST", "roster", {"players": [{"login": "anna"}]})
    assert "Camp shift" in listed()
