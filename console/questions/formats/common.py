"""What the readers of all formats share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeGuard

from console.importing.cell_words import formula_error
from console.importing.markup import PICTURE
from console.importing.reading import Reading, spot
from console.importing.text import has_lost_letters, lost_letters, tidy
from console.questions.formats.rounds import Rounds
from scenarios.answer_order import depends_on_order, names_letters, speaks_of_the_rest
from scenarios.contract import Json
from scenarios.questions import Answer, WrittenQuestion, right_answers, written_faults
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
    every_type: bool = False  # otherwise only those with one right answer to choose, and nothing beside their answers
    rounds: Rounds = field(default_factory=Rounds)

    def spot_of(self, question: Json) -> str:
        """Of the row or the passage that a kept question came from."""
        asked, right = sameness(question)
        return spot(self.pieces[spot(self.places[asked][right])].where)


def keeps_every_type(reading: Reading) -> TypeGuard[QuestionReading]:
    return isinstance(reading, QuestionReading) and reading.every_type


def add_question(
    reading: Reading,
    where: Text,
    text: str,
    answers: Iterable[tuple[str, bool]],
    *,
    has_picture: bool = False,
    keep_order: bool | None = None,
    doubts: Iterable[Text] = (),
    details: Json | None = None,
) -> None:
    """One with answers to choose from. They decide an unstated `keep_order`, and a type that `details` do not state."""
    listed = [Answer(text=each, correct=right) for each, right in answers]
    if keep_order is None:
        keep_order = depends_on_order([_cleaned(answer.text) for answer in listed])
    has_several = keeps_every_type(reading) and sum(answer.correct for answer in listed) > 1
    stated: Json = {"type": "several" if has_several else "choice"} | (details or {})
    question = WrittenQuestion(text=text, answers=listed, keep_order=keep_order, **stated)
    add_written(reading, where, question, has_picture=has_picture, doubts=doubts)


def add_written(
    reading: Reading, where: Text, written: WrittenQuestion, *, has_picture: bool = False, doubts: Iterable[Text] = ()
) -> None:
    """Keeps a sound question, and reports every fault of any other."""
    has_picture = has_picture or any(PICTURE in each for each in _texts(written))
    question = written.model_copy(
        update={
            "text": _cleaned(written.text),
            "answers": [Answer(text=_cleaned(answer.text), correct=answer.correct) for answer in written.answers],
            "accept": _spellings(written.accept),
            "reject": _spellings(written.reject),
            "comment": _cleaned(written.comment),
        }
    )
    if has_picture and not all(answer.text for answer in question.answers):
        reading.skip(where, NEEDS_PICTURE)
    elif faults := list(written_faults(question)):
        for fault in faults:
            reading.fault(where, fault)
    elif not _is_repeat(reading, where, item := question.as_item()):
        reading.keep(item)
        if keeps_every_type(reading):
            reading.rounds.add(len(reading.items))
        for doubt in (*doubts, *_doubts(question)):
            reading.notice(where, doubt)
        _note_picture(reading, where, question, has_picture)


def add_right_and_wrong(
    reading: Reading,
    where: Text,
    text: str,
    right: str,
    wrong: Iterable[str],
    *,
    has_picture: bool = False,
    details: Json | None = None,
) -> None:
    """For formats that give the right answer apart, and so have no order to keep."""
    answers, doubts = [(right, True), *((each, False) for each in wrong)], []
    if any(names_letters(answer) for answer, _ in answers):
        doubts.append(Text("Check this: an answer names others by their places, and the file gives them no order."))
    elif any(speaks_of_the_rest(answer) for answer, _ in answers):
        # By the alphabet, or the right one would always be the first.
        answers.sort(key=lambda answer: (speaks_of_the_rest(answer[0]), answer[0].casefold()))
    add_question(reading, where, text, answers, has_picture=has_picture, doubts=doubts, details=details)


def cannot_be_asked(reading: Reading, where: Text, text: str) -> None:
    reason = Text("“%(question)s” is a poll, an essay, a matching or the like.", question=_cleaned(text)[:80])
    reading.skip(where, reason)


def sameness(question: Json) -> tuple[tuple[str, frozenset[str]], str]:
    """What is asked, and what is right. Spaces, letter case and the answers' order do not count."""
    answers = frozenset(_folded(answer["text"]) for answer in question.get("answers", ()))
    right = list(map(_folded, right_answers(question)))
    return (_folded(question["text"]), answers), "\n".join(sorted(right)) if answers else right[0]


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("ё", "е").split())


def _cleaned(text: str) -> str:
    return tidy(text.replace(PICTURE, ""))


def _spellings(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(_cleaned(text).split()) for text in texts))))


def _texts(question: WrittenQuestion) -> list[str]:
    return [question.text, *(answer.text for answer in question.answers), *question.accept, question.comment]


def _is_repeat(reading: Reading, where: Text, item: Json) -> bool:
    if not isinstance(reading, QuestionReading):
        return False
    asked, right = sameness(item)
    rights = reading.places.setdefault(asked, {})
    if first := rights.get(right):
        reading.notice(where, Text("This question stands twice, and is saved once. See %(place)s.", place=first))
        return True
    # With no answers to choose from, a whole round may ask “Who sings this?”.
    if rights and "answers" in item:
        other = next(iter(rights.values()))
        reading.notice(
            where, Text("Check this: the same question has another right answer. See %(place)s.", place=other)
        )
    rights[right] = where
    return False


def _doubts(question: WrittenQuestion) -> Iterator[Text]:
    given = [answer.text for answer in question.answers] + question.accept + question.reject
    if damaged := next(filter(has_lost_letters, _texts(question)), None):
        yield lost_letters(damaged)
    elif both := next((right for right in right_answers(question.as_item()) if given.count(right) > 1), None):
        yield Text("“%(answer)s” is both the right answer and a wrong one.", answer=both[:80])
    yield from filter(None, map(formula_error, _texts(question)))


def _note_picture(reading: Reading, where: Text, question: WrittenQuestion, has_picture: bool) -> None:
    if has_picture and keeps_every_type(reading):
        text = Text("The picture of “%(question)s” is left out: add it yourself.", question=question.text[:80])
        reading.lose(where, text)
    elif has_picture or _POINTS_AT_A_PICTURE.search(question.text):
        reading.notice(
            where,
            Text("The question seems to need a picture, and an import brings none.")
            if keeps_every_type(reading)
            else Text("The question seems to need a picture, and the game shows none."),
        )


def no_such_answer(written: str) -> Text:
    return Text("The right answer is given as “%(value)s”, but there is no such answer.", value=written[:80])
