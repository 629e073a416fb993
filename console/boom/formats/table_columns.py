"""The headings of a table of questions, in Russian, Ukrainian and English."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from console.boom.formats.common import RIGHT_WORD
from console.boom.formats.right_answers import is_understood
from console.importing.reading import Reading, Unreadable
from console.importing.sheets import SAMPLE_ROWS, Cells
from console.importing.tables import Layout, Row, read_tables
from scenarios.boom.quiz import FEWEST_ANSWERS, MOST_ANSWERS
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


def right_column(columns: Counter[str]) -> str | None:
    """A lone "Answer" is the right one."""
    return "right" if columns["right"] else "answer" if columns["answer"] == 1 else None


def _is_header(columns: Counter[str]) -> bool:
    """With no column for the right answer, it may be marked among the others."""
    choices = columns["option"] + columns["answer"] * (right_column(columns) != "answer")
    in_one_cell = columns["options"] or (columns["right"] and columns["answer"] and not columns["option"])
    return bool(columns["question"] and (choices >= 2 or in_one_cell or (columns["wrong"] and right_column(columns))))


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


def what_is_missing(source: TableSource) -> Unreadable:
    """For a file in no known format: names the column that its likeliest header lacks."""
    nearly = replace(LAYOUT, is_header=lambda columns: len(columns.keys() - {"type", "picture"}) >= 2)
    for found in read_tables(source, nearly, Reading()):
        return lacks_column(found.header)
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
