"""A set as a file that the import reads back unchanged."""

import json

from console.importing.workbooks import write_workbook
from runtime.i18n import translate
from runtime.kinds.boom.question_sets import StoredQuestion, as_written
from scenarios.answer_order import depends_on_order
from scenarios.boom.quiz import MOST_ANSWERS
from scenarios.contract import Json
from scenarios.refusals import Text


def as_json(questions: list[StoredQuestion], language: str) -> bytes:
    """The `questions` of a game file, one to a line."""
    lines = (json.dumps(_written(question), ensure_ascii=False) for question in questions)
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def as_workbook(questions: list[StoredQuestion], language: str) -> bytes:
    widths = {
        Text("Question"): 60,
        **{Text("Answer %(number)s", number=number): 22 for number in range(1, MOST_ANSWERS + 1)},
        Text("Right answer number"): 16,
        Text("Keep the order"): 16,
    }
    keeping = {True: translate(Text("yes"), language), False: translate(Text("no"), language), None: ""}
    rows = ([*_row(each), keeping[each.get("keep_order")]] for each in map(_written, questions))
    return write_workbook({translate(text, language): width for text, width in widths.items()}, rows)


def _written(stored: StoredQuestion) -> Json:
    """Says that the answers are shuffled only where the import would otherwise keep their order."""
    question = as_written(stored)
    if depends_on_order([answer["text"] for answer in question["answers"]]):
        question.setdefault("keep_order", False)
    return question


def _row(question: Json) -> list[str | int]:
    answers = question["answers"]
    right = next(number for number, answer in enumerate(answers, start=1) if answer["correct"])
    return [question["text"], *(answer["text"] for answer in answers), *[""] * (MOST_ANSWERS - len(answers)), right]
