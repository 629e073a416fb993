"""What a phone downloads."""

from itertools import product
from random import Random

import pytest
import requests
from playwright.sync_api import expect

from models import Account
from runtime.settings import Settings
from tests.bench import seed
from tests.boom.quizzes import quiz_file
from tests.dozor.quests import quest_file
from tests.judged.contests import judged_file
from tests.pages.routes import FOR_PLAYERS, FOR_VISITORS, projector_path, secret_paths, shown_table
from tests.quiz.quizzes import quiz_file as hall_quiz_file
from tests.support.api import Caller
from tests.support.browser import first_load_bytes, press
from tests.support.kits import of_all_kits
from tests.support.server import Server
from tests.tournament.cups import cup_file, open_cup
from tests.tournament.rooms import ONLINE

MOST_BYTES = 60_000
ENTRANTS = 1024
NOT_PAGES = ("/admin", "/api/", "/static/", "/healthz", "/language/", "/media/", "/colours/", *of_all_kits("not_pages"))
NOT_PAGE_ENDINGS = ("/worker.js", "/scene", "/media/<name>")


def varied_login(rng):
    """Logins such as player1 and player2 would compress far better than real ones."""
    syllables = (rng.choice("бвгдзклмнпрстш") + rng.choice("аеиоуя") for _ in range(rng.randint(3, 5)))
    return f"{''.join(syllables)}{rng.randint(1, 99)}"


@pytest.fixture(scope="module")
def seeded(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("weight"), Random(0)
    with seed.opened(Settings(folder / "data")):
        players = seed.add_players(ENTRANTS)
        logins = [varied_login(rng) for _ in players]
        for player, login in zip(players, logins, strict=True):
            Account.update(login=login, login_key=login).where(Account.id == player.id).execute()
    server = Server(folder)
    transport = server.anonymous.transport
    yield server, [Caller(transport, login, player.token) for player, login in zip(players, logins, strict=True)]
    server.close()


@pytest.fixture
def server(seeded):
    return seeded[0]


@pytest.fixture
def crowd(seeded):
    return seeded[1]


def assert_light(weights):
    print(weights)  # shown with -s
    assert {path: size for path, size in weights.items() if not 3_000 < size <= MOST_BYTES} == {}


@pytest.mark.sqlite_only
def test_every_player_page_is_light(site, server, devices, crowd):
    organiser, (player, *others) = server.organiser, crowd[:64]
    teams = [{"name": f"Отряд {each.login}", "players": [each.login]} for each in crowd[:30]]
    quest, cup = organiser.launch(quest_file(teams=teams)), open_cup(organiser, [player, *others], format="double")
    waiting = [organiser.create(file) for file in (quiz_file(), {"kind": "knockout", "title": "На вылет"})]
    for game in waiting:
        player.send(organiser.set_status(game, "WAITING_ACTIVE"), "join")
    visitor, phone = devices.phone(locale="ru"), devices.phone(player.login, locale="ru")
    weights = {path: first_load_bytes(visitor, path) for path in (*FOR_VISITORS, *secret_paths(server, devices, cup))}
    weights |= {path: first_load_bytes(phone, path) for path in FOR_PLAYERS}
    for each in (player, others[0]):
        duel = each.ok("POST", "duel-queue")["game"]
    weights |= {f"/games/{game}": first_load_bytes(phone, f"/games/{game}") for game in (duel, quest, cup, *waiting)}
    for path in (f"/games/{cup}/projector", f"/games/{cup}/projector?screen=matches"):
        weights[path] = first_load_bytes(visitor, path)
    weights[f"/games/{cup}/rules"] = first_load_bytes(visitor, f"/games/{cup}/rules")
    hall = organiser.launch(hall_quiz_file(teams, guests=True))
    organiser.send(hall, "ask", question=1)
    weights[f"/games/{hall}"] = first_load_bytes(phone, f"/games/{hall}")
    weights |= {path: first_load_bytes(visitor, path) for path in (f"/games/{hall}/guest", f"/games/{hall}/projector")}
    race = organiser.launch(judged_file(teams=teams, settings={"routes": "rotated"}))
    weights[f"/games/{race}"] = first_load_bytes(phone, f"/games/{race}")
    weights[f"/games/{race}/card"] = first_load_bytes(visitor, f"/games/{race}/card")
    room = f"/games/{open_cup(organiser, [player, others[0]], **ONLINE)}/matches/1"
    weights[room] = first_load_bytes(phone, room)
    organiser.send(organiser.set_status(quest, "FINISHED"), "open_answers")
    for path in (f"/games/{quest}/{page}" for page in ("application", "splits", "answers")):
        weights[path] = first_load_bytes(phone, path)
    table = shown_table(server, devices, player)
    weights |= {path: first_load_bytes(phone, path) for path in ("/", table, f"{table}/line?team=Совы")}
    assert_light(weights)

    routes = site.app.url_map
    pages = {
        rule.endpoint
        for rule in routes.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith(NOT_PAGES) and not rule.rule.endswith(NOT_PAGE_ENDINGS)
    }
    assert {routes.bind("").match(path.partition("?")[0])[0] for path in weights} == pages


def test_a_player_hosts_page_is_light(devices, crowd):
    host = crowd[100]
    game = host.create(cup_file("Кубок третьего отряда"))
    for player in crowd[100:108]:
        player.send(game, "join")
    host.set_status(game, "ACTIVE")
    phone = devices.phone(host.login, locale="ru")
    assert_light({"hosted": first_load_bytes(phone, f"/games/{game}")})
    expect(phone.locator("#hosting")).to_be_visible()


def test_the_page_of_a_host_who_plays_in_groups_with_a_timetable_is_light(devices, crowd):
    host = crowd[110]
    game = open_cup(host, crowd[110:126], format="groups", draws=True, match_minutes=20, venues=["Поле"])
    phone = devices.phone(host.login, locale="ru")
    assert_light({"hosted groups": first_load_bytes(phone, f"/games/{game}")})
    expect(phone.locator("#unplayed li")).to_have_count(4)
    press(phone, "Показать расписание")
    expect(phone.locator("#timetable-now")).to_contain_text("Поле")
    phone.locator("#bracket-card").scroll_into_view_if_needed()
    expect(phone.locator(".match")).to_have_count(24)


def test_referees_of_the_largest_tournament_get_what_is_due_and_no_bracket(server, devices, crowd):
    host = crowd[-1]
    game = open_cup(host, crowd, format="double")
    crowd[1].send(game, "report", match=257, winner=crowd[1].login)
    phone, console = devices.phone(host.login, locale="ru"), devices.desktop("admin", server.printed_password("admin"))
    assert_light({"hosted": first_load_bytes(phone, f"/games/{game}")})
    expect(phone.locator("#my-match .opponent")).to_contain_text(crowd[0].login)
    for page, path in ((phone, f"/games/{game}"), (console, "/admin/queue/"), (console, f"/admin/games/{game}")):
        page.goto(path)
        expect(page.locator("#waiting, #queue")).to_contain_text(crowd[1].login)
        unpacked = page.evaluate("performance.getEntries().map((each) => each.decodedBodySize ?? 0)")
        assert max(unpacked) < 100_000, path  # the bracket is 690,000
    for match in (2, 3):
        server.organiser.send(game, "no_show", match=match, winner=None)
    expect(console.locator("#unplayed li").last).to_contain_text("Match 6")
    expect(console.locator("#unplayed li")).to_have_count(4)
    console.get_by_text("Latest rulings").click()
    expect(console.locator("#rulings")).to_contain_text("Round 1 · Match 3")


def test_the_largest_tournament_is_light_and_gives_its_bracket_on_asking(server, devices, crowd):
    organiser = server.organiser
    game = open_cup(organiser, crowd, format="double")
    path, phone = f"/games/{game}", devices.phone(crowd[0].login, locale="ru")
    weights = {"running": first_load_bytes(phone, path)}
    console = devices.desktop("admin", server.printed_password("admin"))
    screen = devices.desktop(locale="ru")
    weights["projected"] = first_load_bytes(screen, projector_path(console, game))
    expect(screen.locator(".bouts li")).to_have_count(16)
    expect(screen.locator("#picture")).to_contain_text("496")
    screen.close()
    console.close()
    expect(phone.locator("#my-match .opponent")).to_contain_text(crowd[-1].login)
    organiser.send(game, "confirm", match=1, winner=crowd[0].login)
    expect(phone.locator("#my-match .opponent")).not_to_contain_text(crowd[-1].login)
    rival = organiser.ok("GET", f"games/{game}/matches/2")["sides"][0]
    organiser.send(game, "confirm", match=2, winner=rival)
    expect(phone.locator("#my-match .opponent")).to_contain_text(rival)
    expect(phone.locator(".match")).to_have_count(0)
    press(phone, "Показать сетку")
    expect(phone.locator(".match")).to_have_count(2 * ENTRANTS - 1)
    expect(phone.locator("#bracket-offer")).to_be_hidden()

    phone.goto("/")
    organiser.set_status(game, "FINISHED")
    assert_light(weights | {"finished": first_load_bytes(phone, path)})
    expect(phone.locator("#places li")).to_have_count(ENTRANTS)


def test_the_largest_single_game_is_light_and_opens_its_match_on_asking(server, devices, crowd):
    game = open_cup(server.organiser, crowd, format="one_game")
    phone = devices.phone(crowd[0].login, locale="ru")
    assert_light({"single": first_load_bytes(phone, f"/games/{game}")})
    press(phone, "Открыть матч")
    expect(phone.locator("#crowd .side")).to_have_count(ENTRANTS)
    expect(phone.locator("#my-match")).to_be_visible()


@pytest.mark.parametrize(("form", "size"), [("swiss", 256), ("royale", 100)])
def test_a_large_swiss_and_battle_royale_are_light(server, devices, crowd, form, size):
    game = open_cup(server.organiser, crowd[:size], format=form)
    phone = devices.phone(crowd[0].login, locale="ru")
    assert_light({form: first_load_bytes(phone, f"/games/{game}")})
    expect(phone.locator("#my-match")).to_be_visible()


def test_a_cup_with_groups_and_a_timetable_is_light(server, devices, crowd):
    game = open_cup(server.organiser, crowd[:16], format="groups", draws=True, match_minutes=20, venues=["Поле"])
    phone = devices.phone(crowd[0].login, locale="ru")
    assert_light({"groups": first_load_bytes(phone, f"/games/{game}")})
    expect(phone.locator("#my-match .appointment")).to_contain_text("Поле")


def test_an_online_cup_and_a_room_with_a_long_chat_are_light(server, devices, crowd):
    organiser, rng = server.organiser, Random(1)
    game = organiser.set_status(organiser.create(cup_file(**ONLINE, team_size=5, best_of=3)), "WAITING_ACTIVE")
    for captain, *mates in (crowd[at : at + 5] for at in range(0, 320, 5)):
        captain.send(game, "join", team=varied_login(rng))
        for mate in mates if captain in (crowd[0], crowd[315]) else ():
            mate.send(game, "join", invitation=captain.view(game)["me"]["invitation"])
    phone, path = devices.phone(crowd[0].login, locale="ru"), f"/games/{game}"
    weights = {"announced": first_load_bytes(phone, path)}
    organiser.set_status(game, "ACTIVE")
    for player in [*crowd[:5], *crowd[315:320]]:
        player.ok("PATCH", "me/game-id", {"game_name": varied_login(rng), "game_uid": str(rng.getrandbits(63))})
        for _ in range(5):
            player.send(game, "say", match=1, text=" ".join(varied_login(rng) for _ in range(4)))
    weights |= {"running": first_load_bytes(phone, path), "room": first_load_bytes(phone, f"{path}/matches/1")}
    expect(phone.locator(".said")).to_have_count(20)
    press(phone, "Предыдущие сообщения")
    expect(phone.locator(".said")).to_have_count(50)
    for player in (crowd[0], crowd[315]):
        player.send(game, "ready", match=1)
    for player, name in ((crowd[0], "Crash"), (crowd[315], "Raid")):
        player.send(game, "ban_map", match=1, map=name)
    crowd[0].send(game, "set_room", match=1, room_id="550123")
    for player, number in product((crowd[0], crowd[315]), (1, 2)):
        player.send(game, "report_map", match=1, number=number, score=[6, 4] if player is crowd[0] else [4, 6])
    desk = devices.desktop("admin", server.printed_password("admin"), locale="ru")
    weights["refereed"] = first_load_bytes(desk, f"{path}/matches/1")
    assert_light(weights | {"disputed": first_load_bytes(phone, f"{path}/matches/1")})
    expect(phone.locator("#evidence .reports .report")).to_have_count(2)


def test_static_files_are_compressed_and_kept_for_a_year(server, devices):
    phone = devices.phone()
    phone.goto("/signal")
    paths = phone.locator("link[href], script[src]").evaluate_all(
        "(all) => all.map((node) => new URL(node.href ?? node.src).pathname)"
    )
    assert len(paths) > 5
    for path in paths:
        response = requests.get(server.url + path, timeout=30)
        assert "max-age=31536000" in response.headers["Cache-Control"], path
        assert len(response.content) < 600 or response.headers["Content-Encoding"] == "gzip", path
