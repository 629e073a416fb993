"""The OpenAPI schema is whole, states a limit for every input, and nothing drawn from it breaks the server."""

import json
import re
from collections import Counter

import pytest
import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from runtime.kinds.registry import KINDS
from tests.limits.odd import EFFORT
from tests.limits.routes import all_routes
from tests.limits.world import ROLES
from tests.support.kits import FILES, KITS

LIMITS = {"string": {"maxLength"}, "array": {"maxItems"}, "integer": {"minimum", "maximum"}}
LIKELY_VALUES = {name: values for kit in KITS.values() for name, values in kit.likely_values.items()}


@pytest.fixture
def schema(site):
    return site.anonymous.ok("GET", "openapi.json")


def resolve(schema, part):
    return schema["components"]["schemas"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part


def choices(schema, path):
    return schema["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]["anyOf"]


@pytest.mark.sqlite_only
def test_the_schema_covers_every_route_game_file_and_command(site, schema):
    routes = {(method, path) for method, path in all_routes(site.app) if path.startswith("/api/")}
    described = {(method, path) for path, methods in schema["paths"].items() for method in methods}
    assert {(m.upper(), "/api/v1" + re.sub(r"{(\w+)}", r"<\1>", path)) for m, path in described} == routes
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema))) <= set(
        schema["components"]["schemas"]
    )
    files = [resolve(schema, each)["properties"] for each in choices(schema, "/games")]
    assert {file["kind"]["const"] for file in files} == {name for name, kind in KINDS.items() if kind.file}
    commands = [resolve(schema, each)["properties"] for each in choices(schema, "/games/{game}/commands")]
    assert {(command["type"]["const"], frozenset(command)) for command in commands} == {
        (name, frozenset({"id", *body.model_fields})) for kind in KINDS.values() for name, body in kind.commands.items()
    }


def unlimited(schema, part, where):
    part = resolve(schema, part)
    # A file, and JSON inside a form, are limited by the size of the body.
    is_bounded = part.keys() & {"const", "enum", "format", "contentMediaType"}
    if not is_bounded and not LIMITS.get(part.get("type"), set()) <= part.keys():
        yield where
    for inner in (*part.get("anyOf", ()), *filter(None, [part.get("items")])):
        yield from unlimited(schema, inner, where)
    for name, inner in part.get("properties", {}).items():
        yield from unlimited(schema, inner, f"{part['title']}.{name}")


@pytest.mark.sqlite_only
def test_every_text_list_and_number_that_the_api_takes_has_a_limit(schema):
    found = []
    for path, methods in schema["paths"].items():
        for operation in methods.values():
            for each in (*operation["parameters"], *operation.get("requestBody", {}).get("content", {}).values()):
                found += unlimited(schema, each["schema"], f"{path} {each.get('name')}")
    assert found == []


def try_cases(world, operation, games, examples, replies, number):
    """Sends each drawn case as every role, to a game that exists."""
    modes = [GenerationMode.POSITIVE] * 2 + [GenerationMode.NEGATIVE] * bool(operation.body or operation.query)

    @seed(number)
    @settings(max_examples=examples, phases=[Phase.generate], derandomize=False)
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]), st.randoms(use_true_random=True))
    def send(case, random):
        if "game" in (case.path_parameters or {}) and random.random() < 0.9:
            case.path_parameters["game"] = random.choice(games)
        if isinstance(case.body, dict) and "type" in case.body:
            case.body = case.body | _real_names(case.body, random)
        for role in ROLES:
            token = world.callers[role].token
            headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {token}"} if token else {})
            response = case.call(headers=headers)
            assert response.status_code < 500, (role, case)
            if response.status_code < 300 or "json" in response.headers["content-type"][0]:
                operation.validate_response(response)
            replies[response.status_code] += 1
        world.site.wait(0.2)

    send()


def _real_names(command, random):
    """Drawn names and numbers would seldom get past "no such team"."""
    known = LIKELY_VALUES | {"id": [str(random.random())]}
    return {name: random.choice(known[name]) for name in command if name in known and random.random() < 0.8}


def operations(world, schema):
    loaded = schemathesis.openapi.from_dict(schema)
    loaded.app = world.site.app
    return {operation.label: operation for operation in (result.ok() for result in loaded.get_all_operations())}


def test_no_drawn_request_fails(world, schema):
    replies = Counter()
    # Signing out goes last.
    for _, operation in sorted(operations(world, schema).items(), key=lambda item: "tokens/current" in item[0]):
        try_cases(world, operation, world.games, 3 * EFFORT, replies, EFFORT)
    assert replies.keys() >= {200, 400, 401, 403}


@pytest.mark.parametrize("kind", KITS)
def test_no_drawn_command_fails_or_suspends_a_game(world, schema, kind):
    replies, path = Counter(), "/games/{game}/commands"
    body = schema["paths"][path]["post"]["requestBody"]["content"]["application/json"]
    names = {f"{command.__name__}Command" for command in KINDS[kind].commands.values()}
    body["schema"]["anyOf"] = [each for each in body["schema"]["anyOf"] if resolve(schema, each)["title"] in names]
    operation = operations(world, schema)[f"POST {path}"]
    for other in FILES:  # the server matches only players who are in no other game
        for stage in (world.announced, world.running):
            world.site.organiser.set_status(stage[other], "CANCELLED")
    for number in range(EFFORT):  # with fresh games, since the commands soon end them
        games = [world.start(kind)] * 3 + ([world.announce(kind), world.finished[kind]] if kind in FILES else [])
        try_cases(world, operation, games, 25, replies, EFFORT + number)
        for game in set(games):
            world.site.organiser.attempt(game, "set_status", status="CANCELLED")
    assert replies[200]
