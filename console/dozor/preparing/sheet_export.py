"""A quest's points as the rows of a sheet that the import reads back unchanged."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from flask_babel import gettext

from console.dozor.preparing.sheet_cells import as_list
from console.spreadsheets import Cell
from runtime.kinds.dozor.file import CodeFile, ExtraHintFile, PlannedCode, PointFile


def widths() -> dict[str, int]:
    return {
        gettext("Point number"): 8,
        gettext("Name of the point"): 20,
        gettext("Hint: where to go"): 36,
        gettext("Time to get there, minutes"): 12,
        gettext("Hint: which codes count"): 36,
        gettext("Time at the point, minutes"): 12,
        gettext("Penalty for a wrong code"): 12,
        gettext("Codes needed to move on"): 12,
        gettext("Code"): 16,
        gettext("Points"): 8,
        gettext("Bonus"): 8,
        gettext("Exact"): 8,
        gettext("Other spellings"): 20,
        gettext("Further hint"): 36,
        gettext("Opens after, minutes"): 12,
    }


def rows(points: Iterable[PointFile]) -> Iterator[list[Cell]]:
    """A row a code. Only a point's first row describes it."""
    for number, point in enumerate(points, start=1):
        about: list[Cell] = [number, point.title, point.transit_hint, _minutes(point.transit_s), point.point_hint]
        about += [_minutes(point.round_s), point.wrong_penalty, point.needed or ""]
        hints = [hint for hint in point.extra_hints if hint.text]
        codes: list[CodeFile | PlannedCode] = [*point.codes, *point.planned_codes]
        for first, code, hint in zip_longest([about], codes, hints):
            yield [*(first or [""] * len(about)), *_code(code), *_hint(hint)]


def _code(code: CodeFile | PlannedCode | None) -> list[Cell]:
    if code is None:
        return [""] * 5
    if isinstance(code, PlannedCode):
        return ["", code.points, gettext("yes") if code.bonus else "", "", ""]
    flags = (gettext("yes") if flag else "" for flag in (code.bonus, code.exact))
    return [as_list([code.value]), code.points, *flags, as_list(code.spellings)]


def _hint(hint: ExtraHintFile | None) -> list[Cell]:
    return [hint.text, _minutes(hint.after_s)] if hint else ["", ""]


def _minutes(seconds: int) -> Cell:
    return gettext("%(seconds)s s", seconds=seconds) if seconds % 60 else seconds // 60


def examples() -> list[PointFile]:
    """Between them they use every column."""
    return [
        PointFile(
            title=gettext("The lighthouse"),
            transit_hint=gettext("Walk towards the light."),
            point_hint=gettext("Only blue codes count."),
            transit_s=300,
            wrong_penalty=1,
            needed=2,
            codes=[
                *(CodeFile(value=value, points=10) for value in ("KMT-4792", "XPC-2575", "HTK-9427")),
                CodeFile(value="MCX-7249", points=-5),
            ],
        ),
        PointFile(
            title=gettext("The old oak"),
            transit_hint=gettext("Find the tree that is older than the camp."),
            point_hint=gettext("The code is the bird that sleeps by day and hoots by night."),
            transit_s=150,
            round_s=600,
            codes=[
                CodeFile(value="сова", points=20, spellings=["owl", "филин", "пугач"]),
                CodeFile(value="007123", points=5, bonus=True, exact=True),
            ],
            extra_hints=[ExtraHintFile(after_s=300, text=gettext("It can turn its head right round."))],
        ),
    ]
