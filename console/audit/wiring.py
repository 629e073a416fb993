"""The package's views."""

from flask import Flask
from flask_admin import BaseView

from console.audit.fallback import mark_the_start, note_unrecorded
from console.audit.page import AuditPage


def views(app: Flask) -> list[BaseView]:
    app.before_request(mark_the_start)
    app.after_request(note_unrecorded)
    return [AuditPage()]
