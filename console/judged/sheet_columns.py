"""The headings of a sheet of stations in Russian, Ukrainian and English, and its columns when it has none."""

import re
from collections import Counter
from collections.abc import Sequence

from console.importing.sheets import SAMPLE_ROWS, Cells
from console.importing.tables import Layout
from scenarios.refusals import Text

# The first of these that a sheet has gives the titles. Beside «Название», «Станция» is only a number.
TITLE_COLUMNS = ("name", "station", "criterion")
LONGEST_NAME_WORDS = 3

_STATION = r"(?:stations?|stops?|stages?|days?|attempts?|станци\w+|станці\w+|этап\w*|етап\w*|день|попытка|спроба)"
_CRITERION = r"(?:criteri(?:on|a)|критери\w+|критері\w+)(?: оцен\w+| оцін\w+)?"
_MARK = r"(?:marks?|points?|pts|scores?|балл\w*|бал(?:и|ів|ах)?|оцен(?:ка|ки|ок)|оцін(?:ка|ки|ок)|очк(?:и|ов))"
_COUNT = r"(?:(?:кол во|количество|кількість|к ть|число|number of) )?"
_MOST = r"(?:max|maximum|highest|top|best|макс\w*|высш\w+|наибольш\w+|найвищ\w+|найбільш\w+)"
_LEAST = r"(?:min|minimum|lowest|мин|миним\w+|низш\w+|наименьш\w+|мін|мінім\w+|найнижч\w+|найменш\w+)"
_JUDGE = (
    r"(?:judges?|counsell?ors?|leaders?|hosts?|staff|in charge|who runs it|вожат\w+|судь\w+|судд\w+|ведущ\w+|ведуч\w+"
    r"|ответственн\w+|відповідальн\w+|виховател\w+|воспитател\w+|инструктор\w*|інструктор\w*"
    r"|кто проводит|хто проводить)"
)
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_MARK_OR_RANGE = re.compile(rf"{_NUMBER.pattern}(?: ?[-–—] ?\d+)?(?: {_MARK})?")

STATION, TASK, JUDGE = Text("Station"), Text("Task"), Text("Judge")
HIGHEST, LOWEST, WEIGHT = Text("Highest mark"), Text("Lowest mark"), Text("Weight")


def _has_titles(found: Counter[str]) -> bool:
    return any(found[name] for name in TITLE_COLUMNS)


def _guess(rows: Sequence[Cells]) -> dict[int, Text]:
    """A list of titles, perhaps with a column of marks, one of sentences and one of names."""
    listed = [row.values for row in rows[:SAMPLE_ROWS]]
    columns = {
        index: cells
        for index in range(max(map(len, listed), default=0))
        if (cells := [row[index] for row in listed if index < len(row) and row[index]]) and not _only_counts(cells)
    }
    marks = [index for index, cells in columns.items() if all(map(_MARK_OR_RANGE.fullmatch, cells))]
    words = [index for index in columns if index not in marks]
    # A word above numbers is a heading that is not known, and only the organiser can say what it means.
    if not words or any(_NUMBER.fullmatch(cell) for index in words for cell in columns[index][1:2]):
        return {}
    tasks = [index for index in words[1:] if any(len(cell.split()) > LONGEST_NAME_WORDS for cell in columns[index])]
    names = [index for index in words[1:] if index not in tasks]
    alone = {found[0]: text for found, text in ((marks, HIGHEST), (tasks, TASK), (names, JUDGE)) if len(found) == 1}
    return {words[0]: STATION} | alone


def _only_counts(cells: list[str]) -> bool:
    return [cell.rstrip(".)") for cell in cells] == [str(number + 1) for number in range(len(cells))]


LAYOUT = Layout(
    {
        "name": rf"(?:{_STATION} )?(?:title|name)|name of(?: the)? {_STATION}"
        rf"|(?:назва(?:ние)?|наименование)(?: {_STATION}| {_CRITERION}| конкурс[ау])?",
        "station": rf"{_STATION}|конкурс",
        "criterion": _CRITERION,
        "max": rf"{_MOST}(?: {_COUNT}{_MARK})?|{_MARK} {_MOST}|out of|до|to",
        "min": rf"{_LEAST}(?: {_COUNT}{_MARK})?|{_MARK} {_LEAST}|от|від|from",
        "marks": rf"{_COUNT}{_MARK}|range|scale|шкала|(?:диапазон|діапазон)(?: {_MARK})?",
        "weight": r"weight(?:ing)?|multiplier|factor|coefficient|вес|вага|коэф\w*|коеф\w*|множитель|множник",
        "task": r"(?:(?:текст|описание|опис) )?(?:задани[еяй]|завдан(?:ня|ь))(?: (?:на|для) \w+)?"
        r"|(?:описание|опис)(?: \w+)?|что делать"
        r"|що робити|правила|tasks?|description|challenge|activity|instructions|what to do|rules",
        "judge": rf"(?:(?:фио|имя|піб|ім ?ʼ?я) )?{_JUDGE}(?: (?:на |за )?{_STATION}|(?: s)? name)?",
    },
    is_header=lambda found: _has_titles(found) and len(found) > 1,
    repeatable=frozenset({"task", "judge"}),
    mergeable=frozenset({"max", "min", "marks", "weight", "judge"}),
    offered=(STATION, TASK, HIGHEST, LOWEST, WEIGHT, JUDGE),
    may_be_header=_has_titles,
    guess=_guess,
)
