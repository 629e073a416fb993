"""Questions in a table: our own export, Kahoot's, Quizizz's and Blooket's templates, and home-made ones."""

import re
from collections import Counter
from dataclasses import replace

from console.boom.formats.common import AS_LATIN, OTHER_TYPE, SEVERAL_RIGHT, add_question
from console.boom.formats.right_answers import CYRILLIC, Notation, RightAnswers, Unclear, names_several
from console.importing.reading import Reading, Unreadable
from console.importing.tables import Layout, Row, Table, plain_heading, read_tables
from scenarios.refusals import Text

_ANSWER = r"(?:answers?|ответа?|відповід[ьі])"
_OPTION = rf"(?:{_ANSWER}|(?:answer ?)?(?:option|choice|variant)|(?:вариант|варіант)[ау]?(?: {_ANSWER})?)"
_RIGHT = r"(?:correct|right|(?:правильн|верн|вірн)[а-яії]{1,3})"
_WRONG = r"(?:incorrect|wrong|distractor|не(?:правильн|верн|вірн)[а-яії]{1,3})"
_LABEL = r"(?:[#№] )?(?:\d|[a-hа-е])"
_NUMBER = r"(?:number|no|номер|[#№])"
_NOTATION = rf"(?:{_NUMBER}|letter|text|буква|літера|текст)"


def _is_header(columns: Counter[str]) -> bool:
    has_answers = columns["option"] + columns["answer"] * bool(columns["right"]) >= 2 or columns["wrong"] > 0
    return bool(columns["question"] and has_answers and (columns["right"] or columns["answer"] == 1))


LAYOUT = Layout(
    columns={
        "question": r"questions?(?: ?text)?|(?:текст )?(?:вопрос[аы]?|(?:за)?питання|задани[ея]|завдання)",
        "type": r"question ?type|тип (?:вопроса|(?:за)?питання)",
        "picture": r"(?:question )?(?:image|picture|photo)(?: link| url)?|картинка|изображение|фото|зображення|малюнок",
        "right": rf"(?:{_NOTATION} )?{_RIGHT}(?: ?{_OPTION})?(?: {_NOTATION})?|(?:answer )?key|ключ"
        rf"|{_NUMBER} {_ANSWER}|{_ANSWER} {_NUMBER}",
        "answer": _OPTION,  # the right one if nothing else is, or else one more to choose from
        "option": rf"(?:{_OPTION} ?)?{_LABEL}|\d {_OPTION}",
        "wrong": rf"{_WRONG}(?: ?{_OPTION})?(?: {_LABEL})?",
    },
    is_header=_is_header,
    repeatable=frozenset({"answer", "option", "wrong", "picture"}),
)

# Our own heading, then Kahoot's and Blooket's.
_SAYS_NUMBER = re.compile(r"number|номер|[#№]|answer\(s\)", re.IGNORECASE)
_SAYS_TEXT = re.compile(r"text|текст", re.IGNORECASE)
_OTHER_TYPES = re.compile(r"fill|blank|open|poll|draw|match|reorder|essay|short", re.IGNORECASE)
_QUIZIZZ_INSTRUCTIONS = "text of the question"


def read(table: Table, reading: Reading) -> None:
    header = table.header
    key = "right" if header["right"] else "answer"
    labels = [_label(heading) for heading in header.every("option")]
    places = _places(header, labels)

    def answers(row: Row) -> list[str]:
        by_place = dict(zip(places, row.every("option"), strict=True))
        return [by_place.get(place, "") for place in range(max(places) + 1)] if places else row.every("answer")

    rows = [
        row
        for row in table.rows
        # Templates come with numbered empty rows.
        if any(value for name, value in zip(row.names, row.values, strict=True) if name not in ("", "type", "picture"))
        and plain_heading(row["question"][:100]) != _QUIZIZZ_INSTRUCTIONS
    ]
    cells, notation = [(row[key], answers(row)) for row in rows], _stated_notation(header, key)
    # "Right answer, Answer 2, Answer 3": the right one is the missing first.
    right_is_first = bool(places) and min(places) == 1 and notation != "number"
    if not right_is_first and notation is None and _may_be_one_more_answer(header, key, cells):
        message = Text(
            "This column may hold the right answers themselves or their places. Head it “Right answer number”, "
            "or head the other columns “Incorrect answer 1” and so on."
        )
        raise Unreadable(message, header.where)
    column = RightAnswers(cells, labels, notation)
    for row in rows:
        if _OTHER_TYPES.search(row["type"]) or "typing" in row.every(""):
            reading.skip(row.where, OTHER_TYPE)
        elif right_is_first or (header["wrong"] and not header["option"]):
            wrong = [(answer, False) for answer in (answers(row) if right_is_first else row.every("wrong")) if answer]
            add_question(
                reading, row.where, row["question"], [(row[key], True), *wrong], has_picture=bool(row["picture"])
            )
        else:
            _read_choice(reading, row, row[key], answers(row), column)


def what_is_missing(source: bytes | str) -> Unreadable:
    """For a file in no known format: names the column that its likeliest header lacks."""
    nearly = replace(LAYOUT, is_header=lambda columns: len(columns.keys() - {"type", "picture"}) >= 2)
    for found in read_tables(source, nearly, Reading()):
        header = found.header
        if not header["question"]:
            lacking = Text("Question")
        elif header["right"] or len(header.every("answer")) == 1:
            lacking = Text("Answer %(number)s", number=len(header.every("option")) + 1)
        else:
            lacking = Text("Right answer")
        return Unreadable(Text("The header has no column “%(column)s”.", column=lacking), header.where)
    return Unreadable(
        Text(
            "The format is not recognised. A table needs a header row such as: "
            "Question, Answer 1, Answer 2, Right answer. JSON, Aiken and GIFT are read too."
        )
    )


def _may_be_one_more_answer(header: Row, key: str, cells: list[tuple[str, list[str]]]) -> bool:
    """Numbers that stand before a row of other numbers, and never among them."""
    comes_first = "option" in header.names and header.names.index(key) < header.names.index("option")
    all_numbers = all(each.isdigit() for cell, answers in cells for each in (cell, *answers) if each)
    return bool(cells) and comes_first and all_numbers and not any(cell in answers for cell, answers in cells)


def _label(heading: str) -> str:
    plain = plain_heading(heading)
    return (plain[0] if plain[0].isdigit() else plain[-1]).upper()


def _places(header: Row, labels: list[str]) -> list[int]:
    """“Answer 2” is the second answer wherever its column stands."""
    cyrillic = bool(set(labels) & set("БГД"))
    letters, look_alikes = (CYRILLIC, str.maketrans("ABE", "АВЕ")) if cyrillic else ("ABCDEFGH", AS_LATIN)
    places = [int(label) - 1 if label.isdigit() else letters.find(label.translate(look_alikes)) for label in labels]
    if -1 in places or len(set(places)) < len(places):
        raise Unreadable(Text("Number the answers’ columns 1, 2, 3 and so on, each once."), header.where)
    return places


def _stated_notation(header: Row, key: str) -> Notation | None:
    says_number, says_text = _SAYS_NUMBER.search(header[key]), _SAYS_TEXT.search(header[key])
    is_quizizz = header["type"] and "time in seconds" in map(plain_heading, header.every(""))
    if says_text:
        return None if says_number else "text"
    return "number" if says_number or is_quizizz else None


def _read_choice(reading: Reading, row: Row, cell: str, answers: list[str], column: RightAnswers) -> None:
    if names_several(cell, answers):
        reading.skip(row.where, SEVERAL_RIGHT)
        return
    try:
        right = column.index(cell, answers)
    except Unclear as unclear:
        reading.fault(row.where, unclear.message)
    else:
        marked = [(answer, index == right) for index, answer in enumerate(answers) if answer]
        add_question(reading, row.where, row["question"], marked, has_picture=bool(row["picture"]))
