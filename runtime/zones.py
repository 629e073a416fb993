"""Time zones, and turning a time on someone's wall clock into an instant."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from scenarios.refusals import Invalid, Text

Clock = Callable[[], int]

_FIXED = re.compile(r"(?:GMT|UTC)?([+-])(0?\d|1[0-4])(?::([0-5]\d))?")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MS = timedelta(milliseconds=1)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


@cache
def named_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def machine_zone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError, OSError):
        return "UTC"
    return name if name in named_zones() and name != "Etc/UTC" else "UTC"


def parse(name: str) -> tzinfo:
    """A named zone such as Europe/Kyiv, or a fixed one such as GMT+3, which is east of Greenwich."""
    if fixed := _FIXED.fullmatch(name):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3] or 0))
        return timezone(offset if fixed[1] == "+" else -offset, name)
    if name in named_zones():
        return ZoneInfo(name)
    raise Invalid("unknown_zone", Text("There is no time zone “%(zone)s”. Try Europe/Kyiv or GMT+3.", zone=name))


def to_instant(moment: datetime, zone: str) -> int:
    """A time without an offset is read in `zone`. One that occurs twice means its first occurrence."""
    if not 2000 <= moment.year <= 2200:
        raise Invalid("bad_time", Text("The year must be between 2000 and 2200."))
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=parse(zone))
        if moment.astimezone(UTC).astimezone(moment.tzinfo).time() != moment.time():
            text = Text(
                "%(time)s does not occur in %(zone)s on that day: the clocks go forward. Which time did you mean?",
                time=moment.time().isoformat("minutes"),
                zone=zone,
            )
            raise Invalid("skipped_time", text)
    return (moment - _EPOCH) // _MS


def to_local(instant: int, zone: str) -> datetime:
    return (_EPOCH + instant * _MS).astimezone(parse(zone))
