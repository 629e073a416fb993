"""The programme as the organiser types or pastes it: a day on a line of its own, then a time and a title a line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import cache
from itertools import groupby

from babel.dates import get_day_names, get_month_names

from runtime import zones
from runtime.i18n import LANGUAGES, translate
from runtime.programme import MOST_LINES, Line, hours_text
from scenarios.refusals import Invalid, Refusal, Text

TITLE_LENGTH = 120
EVERY_DAY = Text("Every day")

_BETWEEN = " \t,;:|.–—-"
_TIME = r"(\d{1,2})[:.-](\d\d)(?::00)?(?!\d)"
_FROM, _UNTIL = "(?:[свзо]|об|from|at) ", r"\s*[–—-]\s*| (?:до|по|to|till|until) "
_HOURS = re.compile(rf"(?:{_FROM})?{_TIME}(?:(?:{_UNTIL}){_TIME})?", re.IGNORECASE)
_NUMBERED_DAY = re.compile(r"(?:(?:день|day) №?\d{1,2}|\d{1,2}(?:-?(?:ы?й|ий))? день)(?![:.]?\d)\b", re.IGNORECASE)
_ISO_DATE = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b")
_DOTTED_DATE = re.compile(r"(?P<day>\d{1,2})[./](?P<month>\d{1,2})(?:[./](?P<year>\d{4}|\d\d))?(?!\d)")
_YEAR = r"(?:,? (?P<year>\d{4})(?: (?:г|р|года|року)\b\.?)?)?"
_WORDED_DATES = (
    re.compile(rf"(?P<day>\d{{1,2}}) (?P<month>[^\W\d]+){_YEAR}"),
    re.compile(rf"(?P<month>[a-zA-Z]+) (?P<day>\d{{1,2}})(?![\d:.]){_YEAR}"),
)


def read(typed: str, today: date, zone: str) -> list[Line]:
    """Lines that come before any day are for every day. A date with no year is the one nearest to today."""
    lines: list[Line] = []
    day: date | None = None
    rows = [(number, raw) for number, raw in enumerate(typed.splitlines(), start=1) if raw.strip()]
    texts = [" ".join(raw.split()) for _, raw in rows]
    for at, (number, raw) in enumerate(rows):
        try:
            if _is_day_without_date(texts[at]):
                _require_a_date(texts[max(at - 1, 0) : at], texts[at + 1 : at + 2])
                continue
            day, rest = _take_day(texts[at], day, today)
            if rest:
                lines.append(checked(_line(day, rest), zone))
        except Refusal as refusal:
            where = Text("Line %(number)s, “%(line)s”: %(why)s", number=number, line=raw.strip()[:40], why=refusal.text)
            raise Invalid("invalid", where, field="text") from None
        require_room(len(lines))
    return lines


def written(lines: Iterable[Line], language: str) -> str:
    """What `read` takes back unchanged."""
    in_order = sorted(lines, key=lambda line: (line.day or date.min, line.starts is not None, line.starts or time()))
    blocks = []
    for day, own in groupby(in_order, lambda line: line.day):
        heading = day.strftime("%d.%m.%Y") if day else translate(EVERY_DAY, language)
        # The dash keeps a title such as "1 May" from being read as a date.
        blocks.append([heading, *(f"{hours_text(line.starts, line.ends) or '—'} {line.title}" for line in own)])
    return "\n\n".join(map("\n".join, blocks))


def checked(line: Line, zone: str) -> Line:
    if not line.title:
        raise Invalid("invalid", Text("Say what happens at this time."))
    if len(line.title) > TITLE_LENGTH:
        raise Invalid("invalid", Text("A title may have up to %(most)s characters.", most=TITLE_LENGTH))
    if line.day:
        zones.to_instant(datetime.combine(line.day, line.starts or time(12)), zone)  # refuses a skipped time
    return line


def require_room(count: int) -> None:
    if count > MOST_LINES:
        raise Invalid("invalid", Text("A programme may have up to %(most)s lines.", most=MOST_LINES), field="text")


def _line(day: date | None, text: str) -> Line:
    if not (found := _HOURS.match(text)):
        return Line(day, None, None, text.lstrip(_BETWEEN))
    ends = _time(found[3], found[4]) if found[3] else None
    return Line(day, _time(found[1], found[2]), ends, text[found.end() :].lstrip(_BETWEEN))


def _time(hour: str, minute: str) -> time:
    try:
        return time(0 if (hour, minute) == ("24", "00") else int(hour), int(minute))
    except ValueError:
        raise Invalid("invalid", Text("There is no such time. Type it as 9:30.")) from None


def _take_day(text: str, day: date | None, today: date) -> tuple[date | None, str]:
    """The day that holds from this line on, and the rest of the line."""
    if not text.strip(_BETWEEN):
        return day, ""
    if found := _every_day().match(text):
        return None, text[found.end() :].lstrip(_BETWEEN)
    bare = _from_date_on(text)
    if not (found := _date_in(bare)):
        return day, text
    return _date(found, today), _without_weekday(bare[found.end() :].lstrip(f"{_BETWEEN})"))


def _from_date_on(text: str) -> str:
    """Without "Day 3" and the weekday, which may stand before a date."""
    if found := _NUMBERED_DAY.match(text):
        text = text[found.end() :].lstrip(f"{_BETWEEN}(")
    return _without_weekday(text)


def _is_day_without_date(text: str) -> bool:
    return not _from_date_on(text)


def _require_a_date(above: list[str], below: list[str]) -> None:
    """Otherwise the lines under "Tuesday" would join the day before."""
    dated_above = (found for text in above if (found := _date_in(_from_date_on(text))))
    is_heading_above = any(not _HOURS.search(found.string[found.end() :]) for found in dated_above)
    if not is_heading_above and not any(_date_in(_from_date_on(text)) for text in below):
        raise Invalid("invalid", Text("Add this day’s date, such as 5.07."))


def _date_in(text: str) -> re.Match[str] | None:
    if found := _DOTTED_DATE.match(text):
        # "10.05 Breakfast" is a time, and "12.07 Neptune's day" a date: nothing begins at seven minutes past.
        rest, month = _without_weekday(text[found.end() :].lstrip(" ,")), int(found["month"])
        is_range = bool(rest) and rest[0] in "–—-" and _HOURS.match(rest.lstrip(_BETWEEN))
        may_be_time = int(found["day"]) <= 24 and _HOURS.match(text) and (month % 5 == 0 or month > 12)
        is_time = may_be_time and not found["year"] and (is_range or (rest and not _HOURS.match(rest)) or month > 12)
        return None if is_time else found
    worded = (found for pattern in _WORDED_DATES if (found := pattern.match(text)))
    return _ISO_DATE.match(text) or next((each for each in worded if each["month"].lower() in _months()), None)


def _date(found: re.Match[str], today: date) -> date:
    month = _months().get(found["month"].lower()) or int(found["month"])
    typed, days = found["year"], []
    for year in [int(f"20{typed}"[-4:])] if typed else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            days.append(date(year, month, int(found["day"])))
    if not days:
        raise Invalid("invalid", Text("There is no such day: %(day)s.", day=found[0]))
    return min(days, key=lambda day: abs(day - today))


def _without_weekday(text: str) -> str:
    return _weekday().sub("", text, count=1)


@cache
def _months() -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }


@cache
def _weekday() -> re.Pattern[str]:
    names = (
        re.sub("['’ʼ]", "['’ʼ]", name)
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=language).values()
    )
    return re.compile(rf"^\(?(?:{'|'.join(names)})\b\)?(?:[.,:–—-]+ ?| [–—-] | (?=\d)|$)", re.IGNORECASE)


@cache
def _every_day() -> re.Pattern[str]:
    words = [*(translate(EVERY_DAY, language) for language in LANGUAGES), "daily", "ежедневно", "щоденно", "кожен день"]
    return re.compile(rf"(?:{'|'.join(words)})(?=[:,]|$| \d)", re.IGNORECASE)
