"""The headings of a table of questions, in Russian, Ukrainian and English."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile
from operator import not_

from console.importing.reading import Reading, Unreadable
from console.importing.sheets import SAMPLE_ROWS, Cells
from console.importing.tables import Layout, Row, read_tables
from console.questions.formats.common import RIGHT_WORD, keeps_every_type
from console.questions.formats.details import COMMENT_WORDS, POINTS_WORDS, TIME_WORDS
from console.questions.formats.right_answers import is_understood
from console.questions.formats.typed import ACCEPT_WORDS, REJECT_WORDS
from scenarios.questions import FEWEST_ANSWERS, MOST_ANSWERS
from scenarios.refusals import Text

TableSource = bytes | str | Mapping[str, Sequence[Cells]]

_ANSWER = r"(?:answers?|ответа?|відповід[ьі])"
_OPTION = rf"(?:{_ANSWER}|(?:answer ?)?(?:option|choice|variant)|(?:вариант|варіант)[ау]?(?: {_ANSWER})?)"
_WRONG = r"(?:incorrect|wrong|distractors?|не(?:правильн|верн|вірн)[а-яії]{1,3})"
_SEVERAL = r"(?:(?:answer |possible )?(?:options|choices)|ответы|(?:варианты|варіанти)(?: ответ\w+| відповід\w+)?)"
_LABEL = r"(?:[#№] )?(?:\d|[a-hа-е])"
_NUMBER = r"(?:number|no|номер|[#№])"
_NOTATION = rf"(?:{_NUMBER}|letter|text|буква|літера|текст)"

QUESTION, RIGHT_ANSWER = Text("Question"), Text("Right answer")
ANSWERS = [Text("Answer %(number)s", number=number) for number in range(1, MOST_ANSWERS + 1)]
ROUND = Text("Round of the game")
DETAIL_HEADINGS = {
    "type": Text("Question type"),
    "written": Text("Written answer"),
    "accepted": Text("Accepted answers"),
    "rejected": Text("Rejected answers"),
    "comment": Text("Comment"),
    "time": Text("Time, seconds"),
    "points": Text("Points"),
}


def right_column(columns: Counter[str]) -> str | None:
    """A lone "Answer" is the right one."""
    return "right" if columns["right"] else "answer" if columns["answer"] == 1 else None


def _is_header(columns: Counter[str]) -> bool:
    """With no column for the right answer, it may be marked among the others."""
    choices = columns["option"] + columns["answer"] * (right_column(columns) != "answer")
    in_one_cell = columns["options"] or (columns["right"] and columns["answer"] and not columns["option"])
    return bool(columns["question"] and (choices >= 2 or in_one_cell or (columns["wrong"] and right_column(columns))))


def has_choices(header: Row) -> bool:
    return _is_header(Counter(header.names))


def _guess(rows: Sequence[Cells]) -> Mapping[int, Text]:
    """A table with no header is taken only if every row is a question, its answers, and one of them named last."""
    sample = [row.values for row in rows[:SAMPLE_ROWS]]
    first = int(all(row[0].rstrip(".").isdecimal() for row in sample))
    last = max((column for row in sample for column, value in enumerate(row) if value), default=0)
    if not FEWEST_ANSWERS <= last - first - 1 <= MOST_ANSWERS or any(len(row) <= last for row in sample):
        return {}
    if not all(is_understood(row[last], row[first + 1 : last]) for row in sample):
        return {}
    return dict(enumerate([QUESTION, *ANSWERS[: last - first - 1], RIGHT_ANSWER], start=first))


LAYOUT = Layout(
    columns={
        "question": r"questions?(?: ?text)?|(?:текст )?(?:вопрос[аы]?|(?:за)?питання|задани[ея]|завдання)"
        r"|riddle|загадка",
        "type": r"question ?type|тип (?:вопроса|(?:за)?питання)",
        "picture": r"(?:question )?(?:image|picture|photo)(?: link| url)?|картинка|изображение|фото|зображення|малюнок",
        "order": r"keep (?:the )?order|не перемешивать|не перемішувати",
        "right": rf"(?:{_NOTATION} )?{RIGHT_WORD}(?: ?{_OPTION})?(?: {_NOTATION})?|(?:answer )?key|ключ"
        rf"|{_NUMBER} {_ANSWER}|{_ANSWER} {_NUMBER}",
        "options": rf"{_SEVERAL}|all answers in one cell",
        "answer": _OPTION,  # the right one if nothing else is, or else one more to choose from
        "option": rf"(?:{_OPTION} ?)?{_LABEL}|\d {_OPTION}",
        "wrong": rf"{_WRONG}(?: ?(?:{_OPTION}|{_SEVERAL}))?(?: {_LABEL})?",
    },
    is_header=_is_header,
    repeatable=frozenset({"answer", "option", "wrong", "picture"}),
    offered=(
        QUESTION,
        *ANSWERS,
        Text("All answers in one cell"),
        RIGHT_ANSWER,
        Text("Right answer number"),
        Text("Right answer text"),
        Text("Wrong answer"),
        Text("Keep the order"),
    ),
    guess=_guess,
)


def _is_header_of_any_type(columns: Counter[str]) -> bool:
    return _is_header(columns) or bool(columns["question"] and (right_column(columns) or columns["written"]))


def _guess_any_type(rows: Sequence[Cells]) -> Mapping[int, Text]:
    """Also a question and its answer in every row, after their round or their number."""
    sample = [list(dropwhile(not_, row.values[::-1]))[::-1] for row in rows[:SAMPLE_ROWS]]
    if (found := _guess(rows)) or len(sample) < 2 or {len(row) for row in sample} not in ({2}, {3}):
        return found
    first, asked = len(sample[0]) - 2, sum(row[-2].endswith("?") for row in sample)
    has_rounds = first and len({row[0] for row in sample}) < len(sample)
    if 2 * asked <= len(sample) or (first and not has_rounds and not all(row[0][:1].isdigit() for row in sample)):
        return {}
    return ({0: ROUND} if has_rounds else {}) | {first: QUESTION, first + 1: RIGHT_ANSWER}


_UNITS = r"(?: (?:in|в|у))?(?: (?:s|sec|seconds|min|minutes|с|сек\w*|мин\w*|хв\w*))?"
_MORE_COLUMNS = {
    "round": rf"(?:{_NUMBER} |название |назва )?(?:round|тур[ау]?|раунд[ау]?)(?: {_NUMBER}| name| title| of the game)?",
    "type": rf"{LAYOUT.columns['type']}|type|тип",
    "written": r"written answer|письменный ответ|письмова відповідь",
    "accepted": rf"{ACCEPT_WORDS}(?: answers)?|other spellings|alternatives?(?: answers)?|синонимы|синоніми"
    r"|(?:другие|допустимые|принимаемые) (?:ответы|написания)|інші (?:відповіді|написання)",
    "rejected": rf"{REJECT_WORDS}(?: answers)?",
    "comment": rf"{COMMENT_WORDS}(?: к ответу| до відповіді)?",
    "time": rf"{TIME_WORDS}{_UNITS}(?: \d.*)?|seconds|секунды|секунди",
    "points": POINTS_WORDS,
}
LAYOUT_OF_EVERY_TYPE = replace(
    LAYOUT,
    columns={**LAYOUT.columns, **_MORE_COLUMNS},
    is_header=_is_header_of_any_type,
    repeatable=LAYOUT.repeatable | _MORE_COLUMNS.keys(),
    mergeable=frozenset({"round"}),
    offered=(ROUND, *LAYOUT.offered, *DETAIL_HEADINGS.values()),
    guess=_guess_any_type,
)


def layout_for(reading: Reading) -> Layout:
    return LAYOUT_OF_EVERY_TYPE if keeps_every_type(reading) else LAYOUT


def what_is_missing(source: TableSource, layout: Layout = LAYOUT) -> Unreadable:
    """For a file in no known format: names the column that its likeliest header lacks."""
    nearly = replace(layout, is_header=lambda columns: len(columns.keys() - {"type", "picture"}) >= 2)
    for found in read_tables(source, nearly, Reading()):
        return lacks_column(found.header)
    if layout is LAYOUT_OF_EVERY_TYPE:
        return Unreadable(
            Text(
                "The format is not recognised. A table needs a header row such as: Round, Question, Answer. "
                "In a text, put a line such as “Answer: a beaver” under each question."
            )
        )
    return Unreadable(
        Text(
            "The format is not recognised. A table needs a header row such as: "
            "Question, Answer 1, Answer 2, Right answer. JSON, Aiken and GIFT are read too."
        )
    )


def lacks_column(header: Row) -> Unreadable:
    if not header["question"]:
        lacking = QUESTION
    elif right_column(Counter(header.names)):
        lacking = Text("Answer %(number)s", number=len(header.every("option")) + 1)
    else:
        lacking = RIGHT_ANSWER
    return Unreadable(Text("The header has no column “%(column)s”.", column=lacking), header.where)
