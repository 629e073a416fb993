"""Every form, address, header, command and socket event takes odd values without a failure."""

import json
import re
from io import BytesIO
from random import Random
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest

from runtime.kinds.registry import KINDS
from tests.limits.access import COMMANDS, EVENTS, ROUTES
from tests.limits.odd import EFFORT, RAW_JSON, TEXTS, VALUES
from tests.limits.pages import DESTROYS, Page, pages_of, plausible
from tests.limits.routes import address
from tests.support.kits import FILES
from tests.tournament.cups import picture

ODD_FILES = (b"", b"\x00" * 100, b"PK\x03\x04", b"[" * 5000, picture()[:60], picture(), "Иван Петров".encode())
ODD_HEADERS = {
    "Host": ("", "[", "[::1", "a:b", "a:99999", "a b; script-src *", "ÿ", "x" * 5000, "xn--", "a..b", "a@b", "1.2.3"),
    "Accept-Language": ("", ";", "*;q=x", "ru;q=NaN", "uk;q=1e999,", "ÿ", "a-" * 2000),
    "Accept-Encoding": (";q=", "gzip;q=x"),
    "Authorization": ("Bearer", "Bearer ÿ", "Bearer a=b", "Basic ÿ", "Basic AA==", "Digest ="),
    "Cookie": ('smena="', "smena=.", "smena=a.b.c", "smena_language=ÿ", "remember_token=ÿ|ÿ", "="),
    "Origin": ("null", "http://[", "ÿ"),
    "Referer": ("http://[", "ÿ"),
    "Range": ("bytes=9-1", "bytes=-0", f"bytes={10**30}-"),
    "If-Modified-Since": ("x", "Mon, 99 Jan 99999 00:00:00 GMT"),
    "Content-Type": ("multipart/form-data", "multipart/form-data; boundary=ÿ", "application/json; charset=x"),
}


@pytest.fixture
def random():
    return Random(EFFORT)


def some(random, values, count):
    return random.sample(list(values), min(len(values), count * EFFORT))


def variations(form, random):
    """The form filled in well but for one thing, so that the odd value gets as far as it can."""
    good = {name: value or plausible(name, random) for name, value in form.fields.items() if name}
    names = sorted((good.keys() | {name for name, _ in form.optional}) - {"csrf_token"})
    if len(names) > 30:  # the lines of a list are all alike
        names = [name for name in names if not re.search(r"-([1-9]|\d\d+)\b", name)]
    changes = [{name: text} for name in names for text in random.sample(TEXTS, 12)]
    changes += [{name.replace("-0", f"-{index}"): "1" for name in names} for index in ("²", "9" * 5000, 2**63)]
    changes += [{name: (BytesIO(content), "a.xlsx")} for name in sorted(form.files) for content in ODD_FILES]
    changes += [{name: (BytesIO(b"x"), "x")} for name in names]
    for change in some(random, changes, 2) or [{}]:
        yield good | dict(each for each in sorted(form.optional) if random.random() < 0.2) | change


@pytest.mark.parametrize("role", ["player", "organiser"])
def test_no_form_fails(world, random, role):
    forms, failures, sent = pages_of(world, role)[1], [], 0
    forms.sort(key=lambda form: bool(DESTROYS.search(form.action)))
    assert len(forms) > {"player": 10, "organiser": 50}[role]
    while forms:
        form, browser = forms.pop(0), world.browser(role)
        token, previewed = {"csrf_token": browser.csrf_token}, "token" in form.fields
        for fields in variations(form, random):
            if form.method == "GET":
                response = browser.get(urlsplit(form.action).path, query_string=fields)
            else:
                response = browser.client.post(form.action, data=fields | token)
            sent += 1
            if response.status_code >= 500:
                failures.append((form.action, ascii(fields)[:500]))
            elif not previewed and 'name="token"' in response.get_data().decode(errors="replace"):
                forms[:0] = [each for each in Page(form.action, response.text).forms if "token" in each.fields]
                previewed = True
    assert failures == []


def test_no_address_fails(world, random):
    browser, urls = world.browser("organiser"), []
    for link in some(random, [*pages_of(world, "organiser")[0], *pages_of(world, "player")[0]], 40):
        query = dict(parse_qsl(urlsplit(link).query))
        for name in (*query, *some(random, ["page", "sort", "search", "page_size", "next", "url", "before", "seq"], 1)):
            urls += [
                ("GET", f"{urlsplit(link).path}?{urlencode(query | {name: text})}") for text in some(random, TEXTS, 1)
            ]
    for method, route in ROUTES:
        if route not in ("/logout", "/api/v1/tokens/current"):
            for text in some(random, TEXTS, 1):
                odd = dict.fromkeys(re.findall(r"<(\w+)>", route), quote(text, safe=""))
                query = urlencode(dict.fromkeys(["id", "game", "shift", "set", "page", "search"], text))
                urls.append((method, f"{address(world, route, **odd)}?{query}"))
    fields = {"csrf_token": browser.csrf_token}
    statuses = {
        (method, url[:300]): browser.client.open(url, method=method, data=fields).status_code for method, url in urls
    }
    assert [url for url, status in statuses.items() if status >= 500] == []


@pytest.mark.sqlite_only
def test_no_header_fails(world):
    quest, token = world.running["dozor"], world.callers["organiser"].token
    pages = ("/", "/admin/", "/admin", f"/games/{world.announced['boom']}", f"/games/{quest}/media/{world.picture}")
    requests = [*(("GET", page) for page in (*pages, "/api/v1/me")), ("POST", "/dozor/code/save"), ("POST", "/login")]
    for header, value in ((header, value) for header, values in ODD_HEADERS.items() for value in values):
        for method, path in requests:
            for headers in ({"Authorization": f"Bearer {token}"}, {}):
                response = world.send_raw(method, path, headers, {header: value})
                assert response.status_code < 500, (value, path)
                assert "script-src *" not in response.headers["Content-Security-Policy"]


@pytest.mark.storage
def test_no_command_fails_or_suspends_a_game(world, random):
    for kind, commands in COMMANDS.items():
        for name, (roles, good) in commands.items():
            game = world.game_for(kind, name)
            sender = world.callers["player" if "player" in roles else "organiser"]
            for field in ("id", *KINDS[kind].commands[name].model_fields):
                for value in some(random, VALUES, 2):
                    body = {"id": str(random.random()), "type": name} | good | {field: value}
                    assert sender.call("POST", f"games/{game}/commands", body)[0] < 500, body
                    world.site.now += 10  # within the pace


def leaves(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 1)):
            yield from leaves(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


@pytest.mark.parametrize("kind", FILES)
def test_no_game_file_fails_or_suspends_its_game(world, random, kind):
    organiser = world.callers["organiser"]
    file = KINDS[kind].file.model_validate(FILES[kind]).model_dump(mode="json")
    for path in leaves(file):
        for value in some(random, VALUES, 2):
            status, view = organiser.call("POST", "games", replaced(file, path, value))
            assert status < 500, (path, value)
            for step in ("WAITING_ACTIVE", "ACTIVE", "CANCELLED") if status == 201 else ():
                assert organiser.attempt(view["game"], "set_status", status=step)[0] < 500, (path, value)
                world.site.now += 10


def test_no_json_fails_and_the_camp_routes_take_any_value(world, random):
    organiser, player, quest = world.callers["organiser"], world.callers["player"], world.running["dozor"]
    senders = {
        f"/dozor/code/save?game={quest}": (player, "code"),
        f"/dozor/admin/game/setStatus?game={quest}": (organiser, "status"),
    }
    for path, (sender, field) in senders.items():
        for value in VALUES:
            assert sender.call("POST", path, {field: value})[0] < 500, value
    senders |= {f"games/{quest}/commands": (player, "id"), "games": (organiser, "kind"), "tokens": (player, "card")}
    for path, (sender, field) in senders.items():
        for raw in RAW_JSON:
            assert sender.call("POST", path, f'{{"{field}": {raw}}}'.encode())[0] == 400, (path, raw[:20])


def test_no_socket_event_fails(world):
    for namespace, event in EVENTS:
        socket = world.socket("moderator", namespace)
        for value in VALUES:
            if event == "connect":
                for auth in ({"token": value}, {"game": value}):
                    if (other := world.socket("visitor", namespace, **auth)).is_connected(namespace):
                        world.site.wait(1)  # the camp protocol sends its clocks
                        other.disconnect(namespace)
            elif event != "disconnect":
                for data in (value, {"game": value, "id": "1", "type": "join"}):
                    assert "server_error" not in json.dumps(socket.emit(event, data, callback=True)), (event, value)
