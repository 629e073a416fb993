"""Seasons, and “Again next week”."""

import re
from datetime import datetime
from io import BytesIO

import pytest

from console.tournament.next_week import next_start, next_title
from models import Account, Game, SeasonEntry
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_person
from runtime.kinds.registry import KINDS
from runtime.kinds.tournament.league import seasons
from runtime.zones import to_instant, to_local
from tests.tournament.clubs import found, open_league
from tests.tournament.cups import cup_file, open_cup, picture
from tests.tournament.rated import beat, correct, duel, new_season, ratings, season_table

AGAIN = "/admin/tournament/again/"


@pytest.fixture
def league(site):
    open_league()
    return site


def at(moment):
    return to_instant(datetime.fromisoformat(moment), "Europe/Kyiv")


@pytest.mark.storage
def test_a_second_week_with_the_same_teams_adds_up_to_the_seasons_table(league):
    site, players, console = league, league.players(8), league.browser("boss")
    names = ("Owls", "Foxes", "Bears", "Wolves")
    captains = {found(name, *players[2 * n : 2 * n + 2]): players[2 * n] for n, name in enumerate(names)}
    settings = {"seeding": "rating", "team_size": 2, "min_team_size": 2, "report_s": 3600, "maps": ["Raid"]}
    start = to_local(site.now + 3_600_000, "UTC").isoformat()
    first = site.organiser.create(
        cup_file("Cup #1", **settings) | {"starts_at": start, "prize": "Skins", "rules": "# Fair"}
    )
    season = new_season(site, points="10, 6, 3", games=[first])
    console.post(f"/admin/cover/?id={first}", {"cover-upload": (BytesIO(picture()), "cover.png")})

    def begin(game):
        site.organiser.set_status(game, "WAITING_ACTIVE")
        site.organiser.send(game, "add_entrant", name="Guests")
        site.organiser.send(game, "remove_entrant", entrant="Guests")
        for club, captain in captains.items():
            captain.send(game, "line_up", club=club)
        site.organiser.set_status(game, "ACTIVE")

    begin(first)
    for winner, loser in (("Wolves", "Owls"), ("Foxes", "Bears"), ("Wolves", "Foxes")):
        beat(site, first, winner, loser)
    assert season_table(site) == [(1, "Wolves", 10), (2, "Foxes", 6), (3, "Bears", 3), (3, "Owls", 3)]

    for _ in range(2):
        page = console.post(AGAIN, id=first)
    assert "already exists" in page.text
    old, new = Game.select().order_by(Game.id)
    assert (new.title, new.status, new.starts_at - old.starts_at) == ("Cup #2", "DEVELOP", 7 * 86_400_000)
    assert KINDS["tournament"].content(new) == KINDS["tournament"].content(old)
    assert site.smena.media.find(new.id, new.cover).read_bytes() == site.smena.media.find(first, old.cover).read_bytes()

    begin(new.id)  # by rating: Wolves, Foxes, and then Owls and Bears as they joined
    beat(site, new.id, "Wolves", "Bears")
    beat(site, new.id, "Owls", "Foxes")
    final = beat(site, new.id, "Owls", "Wolves")
    # Wolves 10 + 6, Owls 3 + 10, Foxes 6 + 3, Bears 3 + 3.
    assert season_table(site) == [(1, "Wolves", 16), (2, "Owls", 13), (3, "Foxes", 9), (4, "Bears", 6)]

    correct(site, new.id, final, winner="Wolves")

    assert season_table(site) == [(1, "Wolves", 20), (2, "Foxes", 9), (2, "Owls", 9), (4, "Bears", 6)]
    assert next(iter(ratings(site, "teams"))) == "Wolves"
    wolves = f"ratings/teams/{list(captains)[3]}"
    assert {"played": 4, "won": 4, "titles": 2, "place": 1}.items() <= site.anonymous.ok("GET", wolves).items()
    cups = site.anonymous.ok("GET", f"{wolves}/tournaments")["tournaments"]
    assert [(cup["title"], cup["place"]) for cup in cups] == [("Cup #2", 1), ("Cup #1", 1)]
    sheet = console.get(f"/admin/seasons/table.csv?id={season}").text.splitlines()
    assert (sheet[0].split(",")[3:], sheet[1]) == (['"Cup #1"', '"Cup #2"'], '1,"Wolves",20,10,10')
    for path in ("/", "/seasons", "/ratings", f"/{wolves}", "/ratings/players/player7"):
        assert "Wolves" in site.browser().get(path).text, path


def test_bare_names_add_up_by_spelling_and_a_closed_or_reset_tournament_does_not_count(league):
    site, games = league, []
    for names in (["Ёжики", "Совы"], ["ежики", "Лисы"], ["Тайные", "Совы"], ["Совы", "Лисы"]):
        games.append(site.organiser.launch(cup_file() | {"entrants": [{"name": name} for name in names]}))
        beat(site, games[-1], *names)
    new_season(site, games=games)
    with transaction():
        Game.update(roster_only=True).where(Game.id == games[2]).execute()
    site.organiser.send(games[3], "set_status", status="ACTIVE", reset=True)

    assert season_table(site) == [(1, "Ёжики", 20), (2, "Лисы", 6), (2, "Совы", 6)]
    assert [game["counted"] for game in site.anonymous.ok("GET", "seasons/1")["tournaments"]] == [True, True, False]


def test_the_home_page_adds_the_table_up_only_when_it_has_changed(league, monkeypatch):
    def leaders():
        card = league.browser().get("/").text.partition("<h2>Winter</h2>")[2].partition("</ol>")[0]
        return re.findall("<strong>(.*?)</strong>", card)

    sums, table = [], seasons.table
    monkeypatch.setattr(seasons, "table", lambda *given: sums.append(1) or table(*given))
    game = duel(league, *league.players(2))
    new_season(league, games=[game])
    sums.clear()
    assert [leaders(), leaders(), len(sums)] == [["player1", "player2"], ["player1", "player2"], 1]

    correct(league, game, 1, winner="player2")
    assert leaders() == ["player2", "player1"]
    erase_person(league.smena, Account.get(login="player2"))
    assert leaders() == ["#3", "player1"]


def test_next_week_has_none_of_the_names_that_staff_entered(league):
    game = league.organiser.launch(cup_file() | {"entrants": [{"name": "Совы"}, {"name": "Лисы"}]})
    league.browser("boss").post(AGAIN, id=game)

    assert league.organiser.view(league.organiser.set_status(game + 1, "WAITING_ACTIVE"))["public"]["entrants"] == []


def test_the_forms_put_a_tournament_in_a_season_and_keep_one_that_they_did_not_offer(league):
    site, console = league, league.browser("boss")
    offered = duel(site, *site.players(2))
    season = new_season(site, games=[offered])
    console.post("/admin/tournament/new/", title="Later", timezone="UTC", season_id=season)

    console.post(f"/admin/seasons/edit/?id={season}", name="Spring", points="5", seen=[offered])
    assert [entry.game.title for entry in SeasonEntry.select()] == ["Later"]
    console.post("/admin/tournament/edit/?id=2", title="Later", timezone="UTC", season_id="")
    assert SeasonEntry.select().count() == 0

    page = console.post(f"/admin/seasons/edit/?id={season}", name="Summer", points="1, 5")
    assert (page.status_code, "A lower place cannot" in page.text, "Summer" in page.text) == (400, True, True)


def test_a_new_tournament_is_offered_the_newest_season_while_it_has_room(league, monkeypatch):
    def offered():
        field = re.search(
            r'(?s)name="season_id".*?</select>', league.browser("boss").get("/admin/tournament/new/").text
        )
        return re.findall(r'<option selected value="(\d+)"', field[0])

    new_season(league, games=[])
    newest = new_season(league, games=[open_cup(league.organiser, [], start=False)])
    assert offered() == [str(newest)]
    monkeypatch.setattr(seasons, "MOST_IN_SEASON", 1)
    assert offered() == []


def test_a_full_season_takes_no_more(league, monkeypatch):
    game = open_cup(league.organiser, [], start=False)
    new_season(league, games=[game])
    monkeypatch.setattr(seasons, "MOST_IN_SEASON", 1)
    console = league.browser("boss")

    assert "at most 1 tournaments" in console.post(AGAIN, id=game).text
    assert (
        "at most 1 tournaments" in console.post("/admin/tournament/new/", title="X", timezone="UTC", season_id=1).text
    )
    assert Game.select().count() == 1


@pytest.mark.parametrize(
    ("start", "now", "expected"),
    [
        ("2027-03-26T19:00", "2027-03-26T23:00", "2027-04-02T19:00+03:00"),
        ("2027-10-29T19:00", "2027-10-20T12:00", "2027-11-05T19:00+02:00"),
        ("2027-03-21T03:30", "2027-03-21T12:00", "2027-03-28T04:30+03:00"),
        ("2027-01-01T19:00", "2027-01-20T12:00", "2027-01-22T19:00+02:00"),
    ],
)
def test_next_week_keeps_the_time_on_the_wall_clock(start, now, expected):
    assert next_start(Game(starts_at=at(start), timezone="Europe/Kyiv"), at(now)) == at(expected)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Кубок №9: финал 5 на 5", "Кубок №10: финал 5 на 5"),
        ("Season 2, week 07", "Season 2, week 08"),
        ("Friday cup 12", "Friday cup 13"),
        ("Кубок 5 на 5", "Кубок 5 на 5 #2"),
        ("Cup 2027", "Cup 2027 #2"),
        ("Кубок 26.03", "Кубок 02.04"),
        ("Кубок #3, 26.03.2027", "Кубок #4, 02.04.2027"),
        ("x" * 120, "x" * 117 + " #2"),
    ],
)
def test_next_weeks_title_moves_its_number_and_date_on(title, expected):
    original = Game(title=title, starts_at=at("2027-03-26T19:00"), timezone="Europe/Kyiv")
    assert next_title(original, at("2027-04-02T19:00")) == expected
