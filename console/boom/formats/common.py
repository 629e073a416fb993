"""What the readers of all formats share."""

from collections.abc import Iterable

from console.importing.reading import Reading
from console.importing.text import tidy
from scenarios.boom.quiz import Answer, Question, question_faults
from scenarios.refusals import Text

OTHER_TYPE = Text("this is not a question with a choice of answers.")
SEVERAL_RIGHT = Text("this question has several right answers.")

# Cyrillic capitals, and the Latin ones that look the same.
AS_LATIN = str.maketrans("АВСЕ", "ABCE")


def add_question(reading: Reading, where: Text, text: str, answers: Iterable[tuple[str, bool]]) -> None:
    """Keeps a sound question, and reports every fault of any other."""
    question = Question(text=tidy(text), answers=[Answer(text=tidy(each), correct=right) for each, right in answers])
    faults = list(question_faults(question))
    for fault in faults:
        reading.fault(where, fault)
    if not faults:
        reading.keep(question.model_dump())


def no_such_answer(written: str) -> Text:
    return Text("The right answer is given as “%(value)s”, but there is no such answer.", value=written[:80])
