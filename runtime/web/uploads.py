"""The limits of a request's body. Chosen blueprints take larger ones, but only from those who are signed in."""

from flask import Flask, current_app, request

from runtime.media import MEGABYTE
from runtime.web.identity import signed_in
from runtime.web.incoming import init_incoming
from scenarios.state import Role

BODY_MB = 2


def init_uploads(app: Flask) -> None:
    """Must come before the CSRF check, which reads the form."""
    app.config.update(MAX_CONTENT_LENGTH=BODY_MB * MEGABYTE, MAX_FORM_MEMORY_SIZE=BODY_MB * MEGABYTE, UPLOADS={})
    init_incoming(app)
    app.before_request(_raise_limit)


def allow_uploads(app: Flask, blueprint: str, limit_mb: int, role: Role | None = Role.ORGANISER) -> None:
    app.config["UPLOADS"][blueprint] = (limit_mb, role)


def _raise_limit() -> None:
    if request.method == "POST" and (allowed := current_app.config["UPLOADS"].get(request.blueprint)):
        limit_mb, role = allowed
        if (sign_in := signed_in()) and role in (None, sign_in.actor.role):
            request.max_content_length = request.max_form_memory_size = limit_mb * MEGABYTE
