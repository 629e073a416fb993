"""The server's shapes as TypeScript, each by its name in the namespace `Api`. `Api.Route` lists the routes."""

import json
import subprocess
from importlib import import_module
from pathlib import Path

from pydantic import TypeAdapter
from typing_extensions import is_typeddict

from player.api.openapi import get_schema
from player.api.routing import JSON

ROOT = Path(__file__).parents[2]
JSON2TS = ROOT / "node_modules" / ".bin" / "json2ts"
# What reaches a script by another way than the API, such as a projector's scene, is declared in these.
SHAPE_MODULES = ("scenarios/*/shapes.py", "player/*/shapes.py", "player/*/projector.py")
OPTIONS = (
    "--additionalProperties=false",  # or a misspelt field would pass as an undeclared one
    "--ignoreMinAndMaxItems",
    "--no-format",
    "--bannerComment=export as namespace Api;",
)


def published_schema():
    import_module("player.wiring")  # each game's module adds its routes
    return get_schema()


def write_declarations(schema, folder):
    routes = [
        _route(method, path, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    components = _untitled(_declared_shapes() | schema["components"]["schemas"])
    # json2ts declares only what the root refers to.
    names = {name: {"$ref": f"#/$defs/{name}"} for name in components}
    route = {"title": "Route", "anyOf": _untitled(routes)}
    root = {"title": "Everything", "type": "object", "properties": names | {"Route": route}, "$defs": components}
    source = json.dumps(root).replace("#/components/schemas/", "#/$defs/")
    written = subprocess.run([JSON2TS, *OPTIONS], input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    folder.mkdir(exist_ok=True)
    (folder / "api.d.ts").write_text(written.stdout, encoding="utf-8")


def _declared_shapes():
    paths = sorted(path.relative_to(ROOT) for pattern in SHAPE_MODULES for path in ROOT.glob(pattern))
    modules = [import_module(".".join(path.with_suffix("").parts)) for path in paths]
    shapes = dict.fromkeys(each for module in modules for each in vars(module).values() if is_typeddict(each))
    return TypeAdapter.json_schemas([(shape, "validation", TypeAdapter(shape)) for shape in shapes])[1]["$defs"]


def _route(method, path, operation):
    """The path is as `callApi` takes it: with no leading slash, a number for each parameter, and perhaps a query."""
    address = "/".join("${number}" if part.startswith("{") else part for part in path.split("/")[1:])
    reply = next(response for status, response in operation["responses"].items() if status != "default")
    body = operation.get("requestBody", {}).get("content", {}).get(JSON)
    fields = {
        "method": {"const": method.upper()},
        "path": {"tsType": f"`{address}` | `{address}?${{string}}`"},
        "body": body["schema"] if body else {"tsType": "undefined"},
        "reply": reply["content"][JSON]["schema"],
    }
    return {"type": "object", "properties": fields, "required": list(fields)}


def _untitled(schema):
    """Pydantic gives every field a title, and json2ts would make a named type of each."""
    if isinstance(schema, list):
        return [_untitled(each) for each in schema]
    if isinstance(schema, dict):
        return {key: _untitled(value) for key, value in schema.items() if key != "title" or not isinstance(value, str)}
    return schema
