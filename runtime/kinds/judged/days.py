"""The days that daily marks are given for."""

from datetime import timedelta

from babel.dates import format_date

from models import Shift
from runtime import zones
from runtime.shifts.finding import CARDS_OUTLAST_MS

USUAL_DAYS = 7  # where no last day is known
MOST_DAYS = 31


def day_titles(shift: Shift | None, now: int, zone: str, language: str) -> list[str]:
    """From today to the shift's last day."""
    today, count = zones.to_local(now, zone).date(), USUAL_DAYS
    if shift and shift.ends_at:
        morning_after = zones.to_local(shift.ends_at - CARDS_OUTLAST_MS // 2, zone).date()
        count = min(max((morning_after - today).days, 1), MOST_DAYS)
    return [format_date(today + timedelta(days=day), "EEE, d MMM", language) for day in range(count)]
