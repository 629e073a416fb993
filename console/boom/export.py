"""A set as a file that the import reads back unchanged."""

import json

from console.importing.workbooks import write_workbook
from runtime.i18n import translate
from runtime.kinds.boom.question_sets import StoredQuestion
from scenarios.boom.quiz import MOST_ANSWERS
from scenarios.refusals import Text


def as_json(questions: list[StoredQuestion], language: str) -> bytes:
    """The `questions` of a game file, one to a line."""
    lines = (
        json.dumps({"text": text, "answers": json.loads(answers)}, ensure_ascii=False) for text, answers in questions
    )
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def as_workbook(questions: list[StoredQuestion], language: str) -> bytes:
    widths = {
        Text("Question"): 60,
        **{Text("Answer %(number)s", number=number): 22 for number in range(1, MOST_ANSWERS + 1)},
        Text("Right answer number"): 16,
    }
    return write_workbook({translate(text, language): width for text, width in widths.items()}, map(_row, questions))


def _row(question: StoredQuestion) -> list[str | int]:
    text, answers = question[0], json.loads(question[1])
    right = next(number for number, answer in enumerate(answers, start=1) if answer["correct"])
    return [text, *(answer["text"] for answer in answers), *[""] * (MOST_ANSWERS - len(answers)), right]
