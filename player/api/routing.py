"""Declares a route and its entry in the OpenAPI schema together, so that neither can be forgotten."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, request
from peewee import Model, ModelSelect
from pydantic import BaseModel, Field
from pydantic_core import from_json

from runtime.validation import Shape, parse
from scenarios.refusals import Invalid, Text

Handler = TypeVar("Handler", bound=Callable[..., Any])
Row = TypeVar("Row", bound=Model)

JSON = "application/json"

api = Blueprint("api", __name__, url_prefix="/api/v1")


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    name: str
    summary: str
    body: Any
    query: type[BaseModel] | None
    reply: Any
    status: int
    body_type: str = JSON


OPERATIONS: list[Operation] = []


def route(
    method: str, path: str, *, reply: Any, body: Any = None, query: type[BaseModel] | None = None, status: int = 200
) -> Callable[[Handler], Handler]:
    """`body` and `reply` are types that pydantic can describe. The handler's docstring is the summary."""

    def register(handler: Handler) -> Handler:
        OPERATIONS.append(Operation(method, path, handler.__name__, handler.__doc__ or "", body, query, reply, status))
        api.add_url_rule(path, view_func=handler, methods=[method])
        return handler

    return register


def json_body() -> object:
    try:
        return from_json(request.get_data(), allow_inf_nan=False)
    except ValueError as error:
        raise Invalid("bad_json", Text("The body is not valid JSON: %(cause)s", cause=error)) from None


def parse_query(shape: type[Shape]) -> Shape:
    """An empty parameter is the same as none."""
    return parse(shape, {name: value for name, value in request.args.items() if value})


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)
    per_page: int = Field(50, ge=1, le=200)

    def take(self, query: "ModelSelect[Row]") -> tuple[list[Row], int | None]:
        """This page's rows, and the number of the next page if there is one."""
        rows = list(query.offset((self.page - 1) * self.per_page).limit(self.per_page + 1))
        return rows[: self.per_page], self.page + 1 if len(rows) > self.per_page else None
