"""The page for a projector."""

from flask import Flask


def init_pages(app: Flask) -> None:
    pass
