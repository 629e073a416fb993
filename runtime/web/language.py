"""Chooses a request's language and gives Flask-Babel the catalogue."""

from datetime import date
from functools import lru_cache

from babel.dates import format_date, format_datetime, format_timedelta
from babel.support import NullTranslations
from babel.units import format_unit
from flask import Flask, Request, has_request_context, request
from flask_babel import Babel, Domain
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from runtime import i18n, zones
from runtime.web.parts import web_parts
from runtime.web.titles import team_title
from scenarios.durations import signed_time, stopwatch_time
from scenarios.refusals import Refusal, Text

COOKIE = i18n.LANGUAGE_COOKIE


def language() -> str:
    """The one picked on a page, else the browser's, else the server's."""
    fallback = web_parts().settings.language
    return (language_asked(request) if has_request_context() else None) or fallback


def language_asked(by: Request) -> str | None:
    picked = by.cookies.get(COOKIE) if "HTTP_COOKIE" in by.environ else None
    return picked if picked in i18n.LANGUAGES else _first_accepted(by.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=64)
def _first_accepted(header: str) -> str | None:
    """Each text of a page asks, and a crowd's browsers send only a few different headers."""
    accepted = (tag[:2].lower() for tag, quality in parse_accept_header(header, LanguageAccept) if quality)
    return next((code for code in accepted if code in i18n.LANGUAGES), None)


def say(text: Text) -> str:
    return i18n.translate(text, language())


def explain(refusal: Refusal) -> str:
    return i18n.explain(refusal, language())


def local_time(instant: int, zone: str | None = None, pattern: str = "d MMMM y, HH:mm", *, bare: bool = False) -> str:
    """A time that differs from the server's clock names its zone, unless the page does and asks for it `bare`."""
    at_home = zones.to_local(instant, web_parts().settings.timezone)
    moment = zones.to_local(instant, zone) if zone else at_home
    words = format_datetime(moment, pattern, locale=language())
    return words if bare or "H" not in pattern or moment.utcoffset() == at_home.utcoffset() else f"{words} ({zone})"


def day_name(day: date) -> str:
    words = format_date(day, "EEEE, d MMMM", locale=language())
    return words[0].upper() + words[1:]


def long_date(day: date) -> str:
    return format_date(day, "d MMMM y" if language() == "en" else "long", locale=language())


def from_now(instant: int) -> str:
    return format_timedelta((instant - web_parts().clock()) // 1000, threshold=2, add_direction=True, locale=language())


def time_span(ms: int) -> str:
    return format_timedelta(ms // 1000, threshold=2, format="short", locale=language())


def duration(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def file_size(size: int) -> str:
    power, unit = (3, "gigabyte") if size >= 1024**3 else (2, "megabyte") if size >= 1024**2 else (1, "kilobyte")
    return format_unit(size / 1024**power, f"digital-{unit}", "short", "#,##0.#", language())


class _Catalogue(Domain):
    def get_translations(self) -> NullTranslations:
        return i18n.catalogue(language())


def init_language(app: Flask) -> None:
    Babel(app, locale_selector=language).domain_instance = _Catalogue()
    app.jinja_env.globals.update(language=language, LANGUAGES=i18n.LANGUAGES)
    app.jinja_env.filters.update(
        say=say, local_time=local_time, from_now=from_now, time_span=time_span, duration=duration, file_size=file_size
    )
    app.jinja_env.filters.update(stopwatch_time=stopwatch_time, signed_time=signed_time)
    app.jinja_env.filters.update(day_name=day_name, long_date=long_date)
    app.add_template_filter(team_title)
