"""Reads a request so that nothing in it can make Werkzeug, WTForms or Flask-Login fail later."""

import re
import string
from typing import Any
from urllib.parse import quote_from_bytes

from flask import Flask, Request, request
from werkzeug.datastructures import Authorization
from werkzeug.exceptions import BadHost
from werkzeug.formparser import FormDataParser
from werkzeug.utils import cached_property

from scenarios.refusals import Text, TooLarge

FORM_PARTS = 5000

# WTForms takes a list's indexes from the names, and fails on a digit such as ² or on thousands of digits.
_FIELD_NAME = re.compile(r"[ -~]{1,200}")


def init_incoming(app: Flask) -> None:
    app.request_class = _Request
    # Nothing sets Flask-Login's own cookie, so it gets a name that no cookie can have.
    app.config.update(MAX_FORM_PARTS=FORM_PARTS, REMEMBER_COOKIE_NAME=";")
    app.before_request(_check_host)


def _check_host() -> None:
    """Comes before any other refusal, whose page would need links, and no link can be built on a broken host."""
    if isinstance(request.routing_exception, BadHost):
        raise request.routing_exception
    try:
        _ = request.host_url
    except UnicodeError:
        raise BadHost from None


class _FormParser(FormDataParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        stream, form, files = super().parse(*args, **kwargs)
        if len(form) > FORM_PARTS:  # Werkzeug counts the parts of a multipart form only
            raise TooLarge("too_large", Text("A form can have at most %(most)s fields.", most=FORM_PARTS))
        return stream, _with_plain_names(form), _with_plain_names(files)


def _with_plain_names(fields: Any) -> Any:
    """No form has any other field, and what a form does not have is ignored."""
    named = ((name or "", value) for name, value in fields.items(multi=True))  # a part may come with no name
    return type(fields)((name, value) for name, value in named if _FIELD_NAME.fullmatch(name))


class _Request(Request):
    form_data_parser_class = _FormParser

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Werkzeug takes raw bytes here for UTF-8.
        self.query_string = quote_from_bytes(self.query_string, string.punctuation).encode()

    @cached_property
    def authorization(self) -> Authorization | None:
        header = self.headers.get("Authorization", "")
        return Authorization.from_header(header.encode("ascii", "replace").decode())
