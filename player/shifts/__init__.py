"""Signing in with a login card, and the roster's API."""

from flask import Flask


def init_pages(app: Flask) -> None:
    pass
