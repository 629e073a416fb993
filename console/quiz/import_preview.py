"""What a file would add to a quiz, round by round."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

from console.importing.choices import Choices
from console.questions.formats.common import QuestionReading
from console.questions.formats.rounds import without_number
from console.questions.import_preview import not_among, page_of, read_for_preview
from runtime.question_bank.stored import StoredQuestion
from scenarios.contract import Json
from scenarios.quiz.content import MOST_QUESTIONS, MOST_ROUNDS
from scenarios.refusals import Text

FEWEST_FOR_A_PATTERN = 3


class Present(NamedTuple):
    questions: list[StoredQuestion]
    rounds: int  # that come before the new ones


def preview(content: bytes, present: Present, language: str, choices: Choices) -> Json:
    """Runs in a child process. What is to be stored are rounds as in a game file."""
    reading = read_for_preview(content, language, choices)
    rounds = _new_rounds(reading, present)
    new = [question for each in rounds for question in each["questions"]]
    if is_shuffled := _gives_itself_away(new):
        for question in new:
            question.update(shuffled(question, Random(question["text"])))  # the same in every preview
    for fault in _excess(len(present.questions) + len(new), present.rounds + len(rounds)):
        reading.fault(Text("file"), fault)
    page = page_of(reading, new, rounds)
    firsts = accumulate((len(each["questions"]) for each in rounds), initial=0)
    titled = zip(firsts, enumerate((each["title"] for each in rounds), start=present.rounds + 1), strict=False)
    return page | {"rounds": dict(titled), "is_shuffled": is_shuffled}


def shuffled(question: Json, rng: Random) -> Json:
    """A hall sees the answers in their written order."""
    if question.get("keep_order") or not (answers := question.get("answers")):
        return question
    return question | {"answers": rng.sample(answers, len(answers))}


def _new_rounds(reading: QuestionReading, present: Present) -> list[Json]:
    new = {id(question) for question in not_among(present.questions, reading.items)}
    rounds = []
    for each in reading.rounds.found if reading.items else ():
        questions = (reading.items[number - 1] for number in each["questions"])
        if kept := [question for question in questions if id(question) in new]:
            rounds.append({"title": without_number(each["title"]), "questions": kept})
    return rounds


def _gives_itself_away(questions: list[Json]) -> bool:
    """As files do that give the right answer apart from the wrong ones."""
    firsts = [each["answers"][0]["correct"] for each in questions if "answers" in each and not each.get("keep_order")]
    return len(firsts) >= FEWEST_FOR_A_PATTERN and all(firsts)


def _excess(questions: int, rounds: int) -> Iterator[Text]:
    if questions > MOST_QUESTIONS:
        yield Text(
            "A quiz takes at most %(most)s questions, and would have %(count)s. "
            "Import the file into a question set, and take some from there.",
            most=MOST_QUESTIONS,
            count=questions,
        )
    if rounds > MOST_ROUNDS:
        yield Text("A quiz takes at most %(most)s rounds.", most=MOST_ROUNDS)
