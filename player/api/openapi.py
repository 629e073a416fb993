"""The OpenAPI schema, generated from the routes and the models that validate them."""

import re
from functools import cache
from importlib.metadata import version
from typing import Literal

from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from player.api.games import View
from player.api.routing import JSON, OPERATIONS, Operation, api, route
from runtime.database.transactions import LARGEST_ID
from scenarios.contract import Json

_PATH_PARAMETER = re.compile(r"<int:(\w+)>")


class Error(BaseModel):
    model_config = ConfigDict(extra="allow")

    code: str
    message: str
    retry_after_s: int | None = Field(None, description="When to send it again, if waiting will help")


class Refusal(BaseModel):
    """`code` is stable; `message` names the cause in the caller's language."""

    ok: Literal[False]
    error: Error


@route("GET", "/openapi.json", reply=Json)
def get_schema() -> ResponseReturnValue:
    """This schema."""
    return _schema()


@cache
def _schema() -> Json:
    shapes = dict.fromkeys([Refusal, View, *(s for op in OPERATIONS for s in (op.body, op.reply) if s is not None)])
    described, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes], ref_template="#/components/schemas/{model}"
    )
    schemas: dict[object, Json] = {shape: schema for (shape, _), schema in described.items()}
    paths: dict[str, Json] = {}
    for operation in OPERATIONS:
        path = _PATH_PARAMETER.sub(r"{\1}", operation.path)
        paths.setdefault(path, {})[operation.method.lower()] = _describe(operation, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Smena", "version": version("smena")},
        "servers": [{"url": api.url_prefix}],
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _describe(operation: Operation, schemas: dict[object, Json]) -> Json:
    def content(shape: object, media_type: str = JSON) -> Json:
        return {"content": {media_type: {"schema": schemas[shape]}}}

    parameters = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer", "minimum": 1, "maximum": LARGEST_ID},
        }
        for name in _PATH_PARAMETER.findall(operation.path)
    ]
    if operation.query:
        fields = operation.query.model_json_schema(ref_template="#/components/schemas/{model}")["properties"]
        parameters += [{"name": name, "in": "query", "schema": schema} for name, schema in fields.items()]
    described: Json = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": parameters,
        "responses": {
            str(operation.status): {"description": "Done", **content(operation.reply)},
            "default": {"description": "Refused", **content(Refusal)},
        },
    }
    if operation.body:
        described["requestBody"] = {"required": True, **content(operation.body, operation.body_type)}
    return described
