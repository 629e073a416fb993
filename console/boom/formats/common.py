"""What the readers of all formats share."""

import re
from collections.abc import Iterable, Iterator

from console.importing.reading import Reading
from console.importing.text import has_lost_letters, lost_letters, tidy
from scenarios.boom.quiz import Answer, Question, question_faults
from scenarios.refusals import Text

OTHER_TYPE = Text("this is not a question with a choice of answers.")
SEVERAL_RIGHT = Text("this question has several right answers.")

# Cyrillic capitals, and the Latin ones that look the same.
AS_LATIN = str.maketrans("АВСЕ", "ABCE")

_POINTS_AT_A_PICTURE = re.compile(
    r"<img\s[^<>]*src=|!\[[^\[\]]*\]\(|\b(?:(?:this|the following) (?:picture|image|photo)"
    r"|(?:in|on) the (?:picture|image|photo)|(?:pictured|shown) (?:here|above|below)"
    r"|на (?:\w+ )?(?:картинке|картинці|рисунке|малюнку|изображении|зображенні|фото|фотографии|фотографії|світлині))\b",
    re.IGNORECASE,
)


def add_question(
    reading: Reading, where: Text, text: str, answers: Iterable[tuple[str, bool]], *, has_picture: bool = False
) -> None:
    """Keeps a sound question, and reports every fault of any other."""
    question = Question(text=tidy(text), answers=[Answer(text=tidy(each), correct=right) for each, right in answers])
    faults = list(question_faults(question))
    for fault in faults:
        reading.fault(where, fault)
    if not faults:
        reading.keep(question.model_dump())
        for doubt in _doubts(question, has_picture):
            reading.notice(where, doubt)


def _doubts(question: Question, has_picture: bool) -> Iterator[Text]:
    texts = [answer.text for answer in question.answers]
    right = next(answer.text for answer in question.answers if answer.correct)
    if damaged := next(filter(has_lost_letters, [question.text, *texts]), None):
        yield lost_letters(damaged)
    elif texts.count(right) > 1:
        yield Text("“%(answer)s” is both the right answer and a wrong one.", answer=right[:80])
    if has_picture or _POINTS_AT_A_PICTURE.search(question.text):
        yield Text("The question seems to need a picture, and the game shows none.")


def no_such_answer(written: str) -> Text:
    return Text("The right answer is given as “%(value)s”, but there is no such answer.", value=written[:80])
