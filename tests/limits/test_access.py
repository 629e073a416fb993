"""Holds the application to the tables in access.py and in the kits."""

import pytest

from models import TeamCard
from runtime.kinds.registry import KINDS
from runtime.shifts.cards import Cards
from tests.limits.access import COMMANDS, EVENTS, ROUTES, TEAM_CARD_SENDS
from tests.limits.routes import address, all_routes, kind_of
from tests.limits.world import ROLES
from tests.support.kit import joined
from tests.support.kits import FILES, KITS, of_all_kits
from tests.support.roles import ANYONE, HOSTS, ORGANISER, SIGNED_IN
from tests.tournament.cups import cup_file

SIGNING_OUT = ("/logout", "/api/v1/tokens/current")
NOT_ALLOWED = {"sign_in_needed", "forbidden", "not_playing", "one_game_only", "not_a_judge"}

pytestmark = pytest.mark.sqlite_only


def test_every_registered_game_has_a_kit():
    assert set(KITS) == set(KINDS), "write tests/NAME/kit.py; tests/support/kit.py says what it holds"


def test_the_tables_list_every_route_event_and_command(site):
    handlers = site.smena.sockets.handlers
    assert set(all_routes(site.app)) == set(ROUTES)
    assert {(namespace, event) for namespace in handlers for event in handlers[namespace]} == set(EVENTS)
    assert {name: set(kind.commands) for name, kind in KINDS.items()} == {k: set(v) for k, v in COMMANDS.items()}


def open_route(world, browser, token, method, route, kind=None):
    kind = kind or kind_of(route)
    game, fields = world.running[kind], KITS[kind].forms.get(route, dict)() | {"csrf_token": token}
    # With an id, the console's buttons would change the world under the routes that come later.
    query = {"id": game, "game": game} if method == "GET" or not route.startswith("/admin") else {}
    path = address(world, route, game=game, game_id=game)
    return browser.client.open(path, method=method, query_string=query, data=fields)


def make_moves(world):
    for kind, kit in KITS.items():
        if kit.move:
            kit.move(world.players, world.running[kind])


def secrets_in(response):
    text = response.get_data().decode(errors="replace")
    return [secret for secret in of_all_kits("secrets") if secret in text]


def is_turned_away(response):
    return response.status_code in (401, 403) or (response.location or "").startswith(("/login", "/register"))


@pytest.mark.parametrize("role", ROLES)
def test_each_route_admits_its_roles_and_no_others(world, role):
    make_moves(world)
    world.furnish()
    browser, admitted = world.browser(role), set()
    token = browser.csrf_token
    for method, route in ROUTES:
        response = open_route(world, browser, token, method, route)
        assert response.status_code < 500, route
        if not is_turned_away(response):
            admitted.add((method, route))
        if role in ("visitor", "pass", "host", "moderator"):
            assert secrets_in(response) == [], route
        if route in SIGNING_OUT:
            browser = world.browser(role)
            token = browser.csrf_token
    assert admitted == {route for route, roles in ROUTES.items() if role in roles}


def test_a_teams_card_opens_no_more_than_a_player_and_changes_nothing_outside_games(world):
    make_moves(world)
    world.furnish()
    world.browser("organiser").post(f"/admin/shifts/team-cards/?shift={world.shift}")
    code, browser, admitted = Cards(world.site.smena).code_of(TeamCard.get()), world.site.browser(), set()
    for method, route in [("POST", "/logout"), *ROUTES]:
        if browser.get("/api/v1/me").status_code != 200:
            browser.post("/card", card=code)
            token = browser.csrf_token
        response = open_route(world, browser, token, method, route)
        assert (response.status_code < 500, secrets_in(response)) == (True, []), route
        if not is_turned_away(response):
            admitted.add((method, route))
    assert {route for route in admitted if "player" not in ROUTES[route]} == set()
    assert {route for method, route in admitted if method != "GET" and "<game" not in route} == TEAM_CARD_SENDS


def test_no_route_shows_outsiders_a_secret_of_any_game(world):
    make_moves(world)
    for role in ("visitor", "pass", "host", "moderator"):
        browser = world.browser(role)
        for kind in (kind for kind, kit in KITS.items() if kit.secrets):
            for route in (route for method, route in ROUTES if method == "GET"):
                assert secrets_in(open_route(world, browser, "", "GET", route, kind)) == [], (role, kind, route)


def test_a_cookie_changes_nothing_without_a_csrf_token(world):
    console = world.browser("organiser")
    without_credentials = {"/api/v1/accounts", "/api/v1/tokens"}
    for method, route in ROUTES:
        if method != "GET" and route not in without_credentials:
            # The camp protocol's clients have no token, so there the origin decides.
            response = console.client.open(
                address(world, route), method=method, headers={"Origin": "http://other.test"}
            )
            assert response.status_code == 403, route
    pause = {"path": f"/api/v1/games/{world.running['dozor']}/commands", "json": {"id": "1", "type": "pause"}}
    assert console.client.post(**pause).json["error"]["code"] == "bad_csrf_token"
    assert console.client.post(**pause, headers={"X-CSRFToken": console.csrf_token}).json["ok"]


def is_allowed(reply):
    return reply.get("error", {}).get("code") not in NOT_ALLOWED


def test_each_socket_event_admits_its_roles_and_no_others(world):
    joining = {"game": world.announced["knockout"], "id": "1", "type": "join"}
    for (namespace, event), roles in EVENTS.items():
        admitted = set()
        for role in ROLES:
            socket = world.socket(role, namespace)
            if event == "disconnect":
                socket.disconnect(namespace)
                works = not socket.is_connected(namespace)
            elif event == "connect":
                works = socket.is_connected(namespace)
            else:
                works = is_allowed(socket.emit(event, joining, namespace=namespace, callback=True))
            admitted |= {role} if works else set()
        assert admitted == roles, event


@pytest.mark.parametrize("by_socket", [False, True], ids=["http", "socket"])
def test_each_command_admits_its_roles_and_no_others(world, by_socket):
    sockets = {role: world.socket(role) for role in ROLES}

    def send(role, game, name, fields):
        if by_socket:
            return sockets[role].emit("command", {"game": game, "id": name, "type": name} | fields, callback=True)
        return world.callers[role].attempt(game, name, **fields)[1]

    for kind, commands in COMMANDS.items():
        for name, (roles, fields) in commands.items():
            game = world.game_for(kind, name)
            # Those who must be refused go first, while the command would still do something.
            replies = {role: send(role, game, name, fields) for role in sorted(ROLES, key=roles.__contains__)}
            assert {role for role, reply in replies.items() if is_allowed(reply)} == roles, (kind, name, replies)
            assert all(reply["ok"] or reply["error"]["code"] != "invalid" for reply in replies.values()), name


def test_a_host_has_no_say_in_another_game(world):
    stranger = world.site.account("another-host")
    for kind in (kind for kind, kit in KITS.items() if kit.hosted):
        stranger.create(FILES[kind])
        for name, (roles, fields) in COMMANDS[kind].items():
            if "host" in roles and "player" not in roles:
                assert stranger.refused(world.running[kind], name, **fields) == (403, "forbidden"), name


def test_who_may_create_and_see_each_kind(world):
    def who_may(*request):
        return {role for role, caller in world.callers.items() if caller.call(*request)[0] in (200, 201)}

    for kind, file in FILES.items():
        hosted = KITS[kind].hosted
        assert who_may("POST", "games", file) == (SIGNED_IN if hosted else ORGANISER)
        draft, running = world.drafts[kind], world.running[kind]
        assert who_may("GET", f"games/{draft}") == ORGANISER
        views = {role: caller.view(running) for role, caller in world.callers.items()}
        assert {role for role, view in views.items() if view["public"]} == ANYONE
        assert {role for role, view in views.items() if view["me"]} == {"player"}
        staff = {"moderator"} | (HOSTS if hosted else ORGANISER)
        assert {role for role, view in views.items() if view["staff"] is not None} == staff


@pytest.mark.parametrize("role", ["host", "moderator", "organiser"])
def test_staff_who_play_get_a_players_view_and_make_no_ruling_on_their_own_match(world, role):
    referee = world.callers[role]
    game = joined(world.callers["host"], cup_file(), [referee, world.players[0]])
    world.callers["host"].set_status(game, "ACTIVE")
    assert referee.view(game)["staff"] is None
    for ruling in ("confirm", "no_show"):
        assert referee.refused(game, ruling, match=1, winner=referee.login) == (403, "own_match")
