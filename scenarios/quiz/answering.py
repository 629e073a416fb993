"""Taking a side's answer. It costs the same in any crowd."""

from functools import lru_cache

from scenarios.contract import Json
from scenarios.events import Event
from scenarios.lifecycle import require_active
from scenarios.matching import Spellings, fold, slip_of
from scenarios.quiz import pacing, scores
from scenarios.quiz.asked import Asked
from scenarios.quiz.commands import AnswerQuestion
from scenarios.quiz.events import Answered
from scenarios.quiz.play import Play
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import Game

FIELD_OF = {"choice": "answer", "several": "answers", "typed": "text", "number": "value"}


def answer(game: Game[Play], account: int, command: AnswerQuestion, now: int) -> list[Event]:
    if (seat := game.seating.seat_of.get(account)) is None:
        raise Forbidden("not_playing", Text("You are not an entrant here."))
    require_active(game)
    play, asked = game.play, pacing.shown_question(game.play, command.question)
    if asked.state == "reading":
        raise Conflict("not_open", Text("Wait for the clock to start."))
    if seat in asked.given and play.settings.scoring == "speed":
        raise Conflict("already_answered", Text("Your answer is already in, and only the first one counts."))
    if asked.state != "open":
        text = Text("Question %(number)s had closed, so this answer was not counted.", number=asked.number)
        raise Conflict("question_closed", text)
    return take(play, asked, seat, command, now)


def take(play: Play, asked: Asked, seat: int, command: AnswerQuestion, now: int) -> list[Event]:
    spent_ms = play.spent_ms(now)
    worth = scores.worth(play.settings.scoring, asked.points, spent_ms, asked.time_s)
    answered = Answered(seat=seat, question=asked.number, spent_ms=spent_ms, worth=worth, **_read(asked, command))
    return [answered, *pacing.close_if_all_answered(play, asked, {seat}, now)]


def _read(asked: Asked, command: AnswerQuestion) -> Json:
    """What was given, and what the key says of it."""
    question = asked.question
    wanted = FIELD_OF[question.type]
    if [name for name in FIELD_OF.values() if getattr(command, name) is not None] != [wanted]:
        raise Invalid("bad_answer", Text("Answer this question with “%(field)s” alone.", field=wanted))
    if command.value is not None:
        return {"value": command.value}
    if command.text is not None:
        return _read_text(asked, command.text)
    choices = sorted({command.answer} if command.answer is not None else set(command.answers or ()))
    if not choices or choices[0] < 0 or choices[-1] >= len(question.answers):
        raise Invalid("bad_answer", Text("Choose from the answers that are shown."))
    return {"choices": choices, "right": choices == [at for at, each in enumerate(question.answers) if each.correct]}


def _read_text(asked: Asked, text: str) -> Json:
    number = asked.group_for(text)
    if (group := asked.groups.get(number)) and group.texts:
        return {"text": text, "group": number, "right": group.by_key, "near": group.near}
    accept, reject = tuple(asked.question.accept), tuple(asked.question.reject)
    right = _key(accept, reject).find(text)
    return {"text": text, "group": number, "right": right, "near": right is None and _is_near(text, accept)}


@lru_cache(maxsize=64)
def _key(accept: tuple[str, ...], reject: tuple[str, ...]) -> Spellings[bool]:
    return Spellings(dict.fromkeys(reject, False) | dict.fromkeys(accept, True))


def _is_near(text: str, accept: tuple[str, ...]) -> bool:
    """A slip of the finger, or an answer with a word too many or too few: "Lake Baikal" for "Baikal"."""
    typed, forms = fold(text), [fold(each) for each in accept]
    holds = any(min(len(typed), len(form)) >= 3 and (typed in form or form in typed) for form in forms)
    return holds or slip_of(typed, forms) is not None
