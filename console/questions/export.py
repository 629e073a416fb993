"""A set as a file that the import reads back unchanged."""

import json

from console.importing.workbooks import write_workbook
from console.questions.formats.table_columns import ANSWERS, DETAIL_HEADINGS, QUESTION
from console.questions.formats.typed import as_one_cell
from console.questions.type_names import TYPE_NAMES
from runtime.i18n import translate
from runtime.question_bank.stored import StoredQuestion, as_written
from scenarios.answer_order import depends_on_order
from scenarios.contract import Json
from scenarios.questions import MOST_ANSWERS, right_answers
from scenarios.refusals import Text


def as_json(questions: list[StoredQuestion], language: str) -> bytes:
    """The `questions` of a game file, one to a line."""
    lines = (json.dumps(_written(question), ensure_ascii=False) for question in questions)
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def as_workbook(questions: list[StoredQuestion], language: str) -> bytes:
    """The columns past “Keep the order” are there only if a question uses them."""
    written = list(map(_written, questions))
    details = [_details(question, language) for question in written]
    used = [name for name in DETAIL_HEADINGS if any(each[name] != "" for each in details)]
    widths = {
        QUESTION: 60,
        **dict.fromkeys(ANSWERS, 22),
        Text("Right answer number"): 16,
        Text("Keep the order"): 16,
        **{DETAIL_HEADINGS[name]: 60 if name == "comment" else 22 for name in used},
    }
    keeping = {True: translate(Text("yes"), language), False: translate(Text("no"), language), None: ""}
    rows = (
        [*_row(question), keeping[question.get("keep_order")], *(more[name] for name in used)]
        for question, more in zip(written, details, strict=True)
    )
    return write_workbook({translate(text, language): width for text, width in widths.items()}, rows)


def _written(stored: StoredQuestion) -> Json:
    """Says that the answers are shuffled only where the import would otherwise keep their order."""
    question = as_written(stored)
    if depends_on_order([answer["text"] for answer in question.get("answers", ())]):
        question.setdefault("keep_order", False)
    return question


def _row(question: Json) -> list[str | int]:
    answers = question.get("answers", [])
    right = [number for number, answer in enumerate(answers, start=1) if answer["correct"]]
    texts = [*(answer["text"] for answer in answers), *[""] * (MOST_ANSWERS - len(answers))]
    return [question["text"], *texts, right[0] if len(right) == 1 else ", ".join(map(str, right))]


def _details(question: Json, language: str) -> dict[str, str | int]:
    written = [] if "answers" in question else right_answers(question)
    return {
        "type": translate(TYPE_NAMES[question["type"]], language) if "type" in question else "",
        "written": as_one_cell(written[:1]),
        "accepted": as_one_cell(written[1:]),
        "rejected": as_one_cell(question.get("reject", ())),
        "comment": question.get("comment", ""),
        "time": question.get("time_s", ""),
        "points": question.get("points", ""),
    }
