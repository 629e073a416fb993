"""What each audience sees. A station's task goes only to its judges."""

from scenarios.contract import Lens, Logins
from scenarios.judged import rotation, scoring
from scenarios.judged.cells import Change
from scenarios.judged.contest import JUDGE_SEATS, Contestant
from scenarios.judged.events import Corrected, SetAside
from scenarios.judged.play import Judge, Play
from scenarios.judged.shapes import (
    JudgedChange,
    JudgedMe,
    JudgedOwnSide,
    JudgedPublic,
    JudgedRow,
    JudgedSheet,
    JudgedSheetCell,
    JudgedStaff,
    JudgedStanding,
    JudgedTimetable,
)
from scenarios.judged.values import number, number_or_none

MOST_ROUTES_SHOWN = 60
LATEST_SHOWN = 10
DISPUTES_SHOWN = 100


def public(play: Play, lens: Lens) -> JudgedPublic:
    contest, settings = play.contest, play.contest.settings
    return {
        "rules": {
            "preset": settings.preset,
            "unit": settings.unit,
            "judges": settings.judges,
            "stations": settings.stations,
            "wins": settings.wins,
        },
        "stations": [
            {
                "title": each.title,
                "min": number(each.min),
                "max": number_or_none(each.max),
                "weight": number(each.weight),
            }
            for each in contest.stations
        ],
        "sides": [
            {"id": side.seat, "team": side.called(lens.login), "of_team": side.team_name if side.title else None}
            for side in contest.sides
        ],
        "marked": [scoring.marks_of(play, seat) for seat in play.sides],
        "standings": _standings(play, lens.login),
        "empty_cells": scoring.empty_cells(play),
        "complete": scoring.is_complete(play),
        "timetable": _timetable(play, lens),
    }


def _standings(play: Play, login: Logins) -> list[JudgedStanding]:
    places = scoring.places(play)
    return [
        {
            "team": play.sides[seat].called(login),
            "score": number_or_none(scoring.tally(play, seat).total),
            "place": places.get(seat),
        }
        for seat in [*places, *(seat for seat in play.sides if seat not in places)]
    ]


def _timetable(play: Play, lens: Lens) -> JudgedTimetable | None:
    if not play.plan:
        return None
    return {
        "began_at": lens.deadline(play.began_at),
        "station_s": play.contest.settings.station_s,
        "walk_s": play.contest.settings.walk_s,
        "turns": rotation.turns_in(play.plan),
        "routes": [play.plan[seat] for seat in play.sides] if len(play.sides) <= MOST_ROUTES_SHOWN else None,
    }


def seat(play: Play, seat: int, lens: Lens) -> JudgedMe:
    if judge := play.judges.get(seat - JUDGE_SEATS):
        return {"sides": [], "sheet": _sheet(play, judge)}
    own = [side for side in play.contest.sides if side.players_seat == seat]
    return {"sides": [_own_side(play, side, lens) for side in own], "sheet": None}


def _own_side(play: Play, side: Contestant, lens: Lens) -> JudgedOwnSide:
    tally = scoring.tally(play, side.seat)
    return {
        "id": side.seat,
        "team": side.called(lens.login),
        "cells": tally.cells,
        "total": number_or_none(tally.total),
        "route": play.plan.get(side.seat),
    }


def _sheet(play: Play, judge: Judge) -> JudgedSheet:
    has_one_mark = play.contest.settings.judges == "last"

    def shown(station: int, turn: int | None, seat: int) -> JudgedSheetCell:
        cell = play.cell(seat, station)
        last_word = cell.last_word(judge.number)
        return {
            "side": seat,
            "turn": turn,
            "value": number_or_none(cell.mark_of(judge.number)),
            # The rest of a jury must not sway its member.
            "counts": scoring.tally(play, seat).cells[station - 1] if has_one_mark or cell.correction else None,
            "revision": cell.revision,
            "locked": last_word is not None,
            "reason": last_word.reason if last_word else None,
        }

    def cells(station: int) -> list[JudgedSheetCell]:
        if not play.plan:
            return [shown(station, None, seat) for seat in play.sides]
        return [shown(station, turn, seat) for turn, seat in rotation.visits(play.plan, station)]

    own = [(n, station) for n, station in enumerate(play.contest.stations, start=1) if n in judge.stations]
    return {
        "judge": judge.name,
        "number": judge.number,
        "stations": [{"number": n, "task": station.task, "cells": cells(n)} for n, station in own],
    }


def staff(play: Play, lens: Lens) -> JudgedStaff:
    places, of_judges = scoring.places(play), play.contest.settings.judges
    cells = [play.cell(seat, station) for seat, station in play.with_asides if seat in play.sides]
    disputes = sorted((change for cell in cells for change in cell.disputes(of_judges)), key=lambda each: each.number)
    latest = [change for change in play.changes[-LATEST_SHOWN:] if change.event.seat in play.sides]
    return {
        "rows": [_row(play, seat, places.get(seat)) for seat in play.sides],
        "judges": [
            {"number": judge.number, "name": judge.name, "stations": judge.stations, "has_card": bool(judge.account)}
            for judge in play.judges.values()
        ],
        "latest": [shown_change(play, change, lens.login) for change in reversed(latest)],
        "disputes": [shown_change(play, change, lens.login) for change in disputes[:DISPUTES_SHOWN]],
    }


def _row(play: Play, seat: int, place: int | None) -> JudgedRow:
    tally, cells = scoring.tally(play, seat), play.cells.get(seat, {})
    row: JudgedRow = {
        "id": seat,
        "cells": tally.cells,
        "total": number_or_none(tally.total),
        "place": place,
        "corrected": [station for station, cell in cells.items() if cell.correction],
    }
    if play.contest.settings.judges != "last":
        sheets = row["sheets"] = {}
        for station, cell in cells.items():
            for judge in (whose for whose in cell.marks if whose > 0):
                sheet = sheets.setdefault(str(judge), [None] * len(tally.cells))
                sheet[station - 1] = number_or_none(cell.mark_of(judge))
    return row


def shown_change(play: Play, change: Change, login: Logins) -> JudgedChange:
    event = change.event
    judge = play.judges.get(event.judge or 0)
    is_correction = isinstance(event, Corrected) or event.reason
    return {
        "number": change.number,
        "at": event.at,
        "station": event.station,
        "side": event.seat,
        "value": number_or_none(event.value),
        "by": judge.name if judge and event.by_card else login(event.by),
        "judge": event.judge,
        "reason": event.reason,
        "what": event.why if isinstance(event, SetAside) else "corrected" if is_correction else "marked",
    }
