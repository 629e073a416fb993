"""The programme for those who are in the camp: on their home pages, and on the projector."""

from models import Shift
from player.shifts.shapes import ProgrammeScene
from runtime.programme import Day, Programme
from runtime.services import services
from runtime.shifts.finding import current_shift, has_ended, open_shifts
from runtime.shifts.roster import belongs_to
from runtime.web.identity import current_actor
from runtime.web.language import day_name
from scenarios.state import Role

SCREEN = "programme"
MOST_SHOWN = 40  # of one day


def current_day(shift: Shift) -> Day | None:
    now = services().clock()
    day = None if has_ended(shift, now) else Programme(shift, services().settings.timezone, now).current()
    if day is None:
        return None
    # What is past gives way first.
    spare = [entry for entry in day.entries if entry.state == "past"][: max(len(day.entries) - MOST_SHOWN, 0)]
    return Day(day.date, [entry for entry in day.entries if entry not in spare][:MOST_SHOWN])


def programme_scene(shift: Shift) -> ProgrammeScene:
    day = current_day(shift)
    return {
        "kind": "programme",
        "screen": SCREEN,
        "title": shift.name,
        "now": services().clock(),
        "day": day_name(day.date) if day else None,
        "entries": [
            {"hours": each.hours, "title": each.title, "state": each.state} for each in (day.entries if day else ())
        ],
    }


def own_programme() -> Day | None:
    """Staff get the current shift's. A visitor gets none: it says where children are, and when."""
    if (actor := current_actor()) is None:
        return None
    now = services().clock()
    if actor.role is not Role.PLAYER:
        shift = current_shift(now)
    else:
        own = list(open_shifts(now).where(belongs_to(actor.account)))
        current = current_shift(now) if len(own) > 1 else None
        shift = current if current in own else next(iter(own), None)
    return current_day(shift) if shift else None
