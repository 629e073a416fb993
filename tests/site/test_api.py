import pytest

from models import Game, Team
from scenarios.state import Role
from tests.dozor.quests import quest_file


@pytest.fixture
def player(site):
    return site.players(3)[0]


def test_a_view_has_the_documented_shape(site, player):
    status, draft = site.organiser.call("POST", "games", quest_file(starts_at="2027-07-01T21:05:00+03:00"))
    assert (status, draft["status"], draft["title"], draft["starts_at"]) == (
        201,
        "DEVELOP",
        "Ночной дозор",
        site.now + 300_000,
    )
    game = site.organiser.set_status(draft["game"], "WAITING_ACTIVE", "ACTIVE")
    view = player.view(game)
    assert view.items() >= {"game": game, "kind": "dozor", "paused": False, "now": site.now, "staff": None}.items()
    expected = {
        "team": "Ёжики",
        "phase": "round",
        "hint": "Коды синего цвета",
        "deadline": site.now + 900_000,
        "score": 0,
    }
    assert view["me"].items() >= expected.items()
    assert site.anonymous.view(game)["public"]["standings"][1] == {"team": "Совы", "score": 0, "place": 1}


def test_only_organisers_write_quests_or_see_drafts(site, player):
    moderator = site.account("mod", Role.MODERATOR)
    draft = site.organiser.create(quest_file())
    assert [caller.call("POST", "games", quest_file())[0] for caller in (site.anonymous, player, moderator)] == [
        401,
        403,
        403,
    ]
    for caller in (site.anonymous, player, moderator):
        assert (caller.call("GET", f"games/{draft}")[0], caller.ok("GET", "games")["games"]) == (404, [])


def test_the_list_is_filtered_and_paged(site, player):
    games = [site.organiser.launch(quest_file()) for _ in range(3)]
    site.organiser.set_status(games[1], "FINISHED")
    first = player.ok("GET", "games?kind=dozor&status=ACTIVE&per_page=1")
    second = player.ok("GET", f"games?kind=&status=ACTIVE&per_page=1&page={first['next_page']}")
    assert ([g["game"] for g in first["games"] + second["games"]], second["next_page"]) == ([games[2], games[0]], None)
    assert player.call("GET", "games?status=SOON")[0] == 400


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "chess"}, "“kind” must be one of"),
        ({"title": " "}, "“title”: This value is required"),
        ({"title": "a\0b"}, "not allowed"),
        ({"starts_at": "tonight"}, "ISO 8601"),
        ({"starts_at": "9999-12-31T23:59"}, "The year"),
        ({"starts_at": "2027-03-28T03:30", "timezone": "Europe/Kyiv"}, "03:30 does not occur"),
        ({"timezone": "../../etc/passwd"}, "no time zone"),
        ({"settings": {"rutes": "same"}}, "“settings.rutes”: There is no such field"),
        ({"points": [{"title": "a", "round_s": 0}]}, "“points[0].round_s”: It must be at least 1"),
        ({"points": [{"title": "a", "codes": [{"value": "К0Т"}, {"value": "kot"}]}]}, "reads the same"),
        ({"teams": [{"name": "a", "players": ["player1", "ghost"]}]}, "“ghost”"),
        ({"teams": [{"name": "a"}, {"name": "a"}]}, "Two teams"),
        ({"teams": [{"name": "a", "route": [2, 1]}]}, "“custom”"),
    ],
)
def test_a_bad_game_file_names_its_fault_and_stores_nothing(site, player, change, words):
    status, reply = site.organiser.call("POST", "games", quest_file(**change))
    assert (status, reply["ok"]) == (400, False)
    assert words in reply["error"]["message"]
    assert Game.select().count() == Team.select().count() == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[" * 100_000, 400),
        (b"[]", 400),
        (b'{"id": "\\ud800", "type": "pause"}', 400),
        (b" " * 3_000_000, 413),
        ({"type": "pause"}, 400),
        ({"id": "x" * 65, "type": "pause"}, 400),
        ({"id": "1", "type": "return_time", "since": 0}, 400),
        ({"id": "1", "type": "set_status", "status": "SOON"}, 400),
        ({"id": "1", "type": "message", "text": " "}, 400),
        ({"id": "1", "type": "enter_code", "point": 1, "code": 17}, 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_command_is_refused_and_changes_nothing(site, player, body, status):
    game = site.organiser.launch(quest_file())
    before = site.organiser.view(game)
    got, reply = site.organiser.call("POST", f"games/{game}/commands", body)
    assert (got, reply["ok"], site.organiser.view(game)) == (status, False, before)


def test_a_refusal_speaks_the_callers_language(site, player):
    game = site.organiser.create(quest_file(points=[]))
    body = {"id": "1", "type": "set_status", "status": "WAITING_ACTIVE"}
    status, reply = site.organiser.call(
        "POST", f"games/{game}/commands", body, **{"Accept-Language": "de, uk-UA;q=0.8"}
    )
    assert (status, reply["error"]["code"]) == (409, "not_ready")
    assert reply["error"]["message"] == "Гра не готова. Додайте хоча б одну точку."
