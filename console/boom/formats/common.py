"""What the readers of all formats share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from console.importing.cell_words import formula_error
from console.importing.markup import PICTURE
from console.importing.reading import Reading, spot
from console.importing.text import has_lost_letters, lost_letters, tidy
from scenarios.answer_order import depends_on_order, names_letters, speaks_of_the_rest
from scenarios.boom.quiz import Answer, Question, question_faults
from scenarios.contract import Json
from scenarios.refusals import Text

OTHER_TYPE = Text("this is not a question with a choice of answers.")
NEEDS_PICTURE = Text("this question needs a picture.")
SEVERAL_RIGHT = Text("this question has several right answers.")

RIGHT_WORD = r"(?:correct|right|(?:правильн|верн|вірн)[а-яії]{1,3})"

# Cyrillic capitals, and the Latin ones that look the same.
AS_LATIN = str.maketrans("АВСЕ", "ABCE")

_POINTS_AT_A_PICTURE = re.compile(
    r"<img\s[^<>]*src=|!\[[^\[\]]*\]\(|\b(?:(?:this|the following) (?:picture|image|photo)"
    r"|(?:in|on) the (?:picture|image|photo)|(?:pictured|shown) (?:here|above|below)"
    r"|на (?:\w+ )?(?:картинке|картинці|рисунке|малюнку|изображении|зображенні|фото|фотографии|фотографії|світлині))\b",
    re.IGNORECASE,
)


@dataclass(slots=True)
class QuestionReading(Reading):
    """Knows where each question first stood, by what it asks and then by its right answer."""

    places: dict[tuple[str, frozenset[str]], dict[str, Text]] = field(default_factory=dict)

    def spot_of(self, question: Json) -> str:
        """Of the row or the passage that a kept question came from."""
        asked, right = sameness(question)
        return spot(self.pieces[spot(self.places[asked][right])].where)


def add_question(
    reading: Reading,
    where: Text,
    text: str,
    answers: Iterable[tuple[str, bool]],
    *,
    has_picture: bool = False,
    keep_order: bool | None = None,
    doubts: Iterable[Text] = (),
) -> None:
    """Keeps a sound question, and reports every fault of any other. The answers decide an unstated `keep_order`."""
    written = list(answers)
    has_picture = has_picture or any(PICTURE in each for each in (text, *(answer for answer, _ in written)))
    listed = [Answer(text=tidy(each.replace(PICTURE, "")), correct=right) for each, right in written]
    if keep_order is None:
        keep_order = depends_on_order([answer.text for answer in listed])
    question = Question(text=tidy(text.replace(PICTURE, "")), answers=listed, keep_order=keep_order)
    if has_picture and not all(answer.text for answer in listed):
        reading.skip(where, NEEDS_PICTURE)
    elif faults := list(question_faults(question)):
        for fault in faults:
            reading.fault(where, fault)
    elif not _is_repeat(reading, where, question):
        reading.keep(question.model_dump(exclude_defaults=True))
        for doubt in (*doubts, *_doubts(question, has_picture)):
            reading.notice(where, doubt)


def add_right_and_wrong(
    reading: Reading, where: Text, text: str, right: str, wrong: Iterable[str], *, has_picture: bool = False
) -> None:
    """For formats that give the right answer apart, and so have no order to keep."""
    answers, doubts = [(right, True), *((each, False) for each in wrong)], []
    if any(names_letters(answer) for answer, _ in answers):
        doubts.append(Text("Check this: an answer names others by their places, and the file gives them no order."))
    elif any(speaks_of_the_rest(answer) for answer, _ in answers):
        # By the alphabet, or the right one would always be the first.
        answers.sort(key=lambda answer: (speaks_of_the_rest(answer[0]), answer[0].casefold()))
    add_question(reading, where, text, answers, has_picture=has_picture, doubts=doubts)


def sameness(question: Json) -> tuple[tuple[str, frozenset[str]], str]:
    """What is asked, and what is right. Spaces, letter case and the answers' order do not count."""
    answers = frozenset(_folded(answer["text"]) for answer in question["answers"])
    right = next(answer["text"] for answer in question["answers"] if answer["correct"])
    return (_folded(question["text"]), answers), _folded(right)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("ё", "е").split())


def _is_repeat(reading: Reading, where: Text, question: Question) -> bool:
    if not isinstance(reading, QuestionReading):
        return False
    asked, right = sameness(question.model_dump())
    rights = reading.places.setdefault(asked, {})
    if first := rights.get(right):
        reading.notice(where, Text("This question stands twice, and is saved once. See %(place)s.", place=first))
        return True
    for other in list(rights.values())[:1]:
        reading.notice(
            where, Text("Check this: the same question has another right answer. See %(place)s.", place=other)
        )
    rights[right] = where
    return False


def _doubts(question: Question, has_picture: bool) -> Iterator[Text]:
    texts = [answer.text for answer in question.answers]
    right = next(answer.text for answer in question.answers if answer.correct)
    if damaged := next(filter(has_lost_letters, [question.text, *texts]), None):
        yield lost_letters(damaged)
    elif texts.count(right) > 1:
        yield Text("“%(answer)s” is both the right answer and a wrong one.", answer=right[:80])
    yield from filter(None, map(formula_error, [question.text, *texts]))
    if has_picture or _POINTS_AT_A_PICTURE.search(question.text):
        yield Text("The question seems to need a picture, and the game shows none.")


def no_such_answer(written: str) -> Text:
    return Text("The right answer is given as “%(value)s”, but there is no such answer.", value=written[:80])
