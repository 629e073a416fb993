"""What the hall and a side see of a quiz: a question once it is shown, and its answer and points once revealed."""

from collections.abc import Collection, Iterator
from itertools import chain, islice

from scenarios.contract import Lens
from scenarios.questions import right_answers
from scenarios.quiz import entering
from scenarios.quiz.asked import Asked
from scenarios.quiz.play import Play
from scenarios.quiz.scores import Tally
from scenarios.quiz.shapes import (
    QuizGiven,
    QuizKey,
    QuizKnownAnswer,
    QuizMe,
    QuizPublic,
    QuizQuestion,
    QuizReveal,
    QuizRound,
    QuizSheetLine,
    QuizStanding,
    QuizVerdict,
)
from scenarios.state import Game, Status

ALL_LISTED = 64  # sides. More are a crowd, whose every phone gets the public view
TOP_OF_CROWD = 10
NEWCOMERS_SHOWN = 30
GUESSES_SHOWN = 5


def public_view(game: Game[Play], lens: Lens) -> QuizPublic:
    play, asked = game.play, game.play.current
    tally = play.frozen if game.freeze else play.tally
    listed = list(islice(best_first(play, tally), ALL_LISTED if len(play.sides) <= ALL_LISTED else TOP_OF_CROWD))
    moving = listed if play.phase in ("table", "podium") and not game.freeze else []
    newcomers = islice(reversed(play.sides.singles), NEWCOMERS_SHOWN if play.phase == "lobby" else 0)
    return {
        "phase": play.phase,
        "step": play.step,
        "scoring": play.settings.scoring,
        "autoplay": play.runs_itself,
        "rounds": len(play.content.rounds),
        "questions": len(play.questions),
        "round": rounds(play)[play.round - 1] if play.round else None,
        "question": question(asked, lens) if asked else None,
        "deadline": lens.deadline(play.deadline) if play.phase == "open" else None,
        "reveal": _reveal(play, asked, lens) if asked and asked.state == "revealed" else None,
        "answered": len(asked.answered) if asked else 0,
        "sides": len(play.sides),
        "may_join": entering.may_join(game),
        "takes_guests": entering.takes_guests(game),
        "newcomers": [play.sides.name(seat, lens.login) for seat in newcomers],
        "standings": [standing(play, tally, seat, lens) for seat in listed],
        "earlier": [{"score": play.earlier.score_of(seat), "place": play.earlier.place_of(seat)} for seat in moving],
    }


def best_first(play: Play, tally: Tally) -> Iterator[int]:
    scorers = (seat for seat in tally.places if seat in play.sides)  # a frozen one may hold a guest who was removed
    return chain(scorers, (seat for seat in play.sides if seat not in tally.places))


def standing(play: Play, tally: Tally, seat: int, lens: Lens) -> QuizStanding:
    return {"team": play.sides.name(seat, lens.login), "score": tally.score_of(seat), "place": tally.place_of(seat)}


def rounds(play: Play) -> list[QuizRound]:
    shown: list[QuizRound] = []
    for number, each in enumerate(play.content.rounds, start=1):
        before = shown[-1]["last"] if shown else 0
        shown.append({"number": number, "title": each.title, "first": before + 1, "last": before + len(each.questions)})
    return shown


def question(asked: Asked, lens: Lens) -> QuizQuestion:
    written = asked.question
    return {
        "number": asked.number,
        "type": written.type,
        "text": written.text,
        "answers": [answer.text for answer in written.answers],
        "time_s": asked.time_s,
        "points": asked.points,
        "image": lens.media_url(written.image),
        "sound": lens.media_url(written.sound),
        "video": lens.media_url(written.video),
        "withdrawn": asked.withdrawn,
    }


def key(asked: Asked, lens: Lens) -> QuizKey:
    written = asked.question
    return {
        "correct": [index for index, answer in enumerate(written.answers) if answer.correct],
        "text": key_in_words(asked),
        "comment": written.comment,
        "image": lens.media_url(written.comment_image),
    }


def key_in_words(asked: Asked) -> str:
    written = asked.question
    if written.type == "typed":
        return written.accept[0]
    return "; ".join(right_answers(written.model_dump(include={"answers", "value"})))


def given_in_words(asked: Asked, seat: int) -> str | None:
    """What its phones sent, or the number that staff entered for it."""
    if (mark := asked.marks.get(seat)) and mark.value is not None:
        return f"{mark.value:.15g}"
    if (answer := asked.given.get(seat)) is None:
        return None
    if answer.value is not None:
        return f"{answer.value:.15g}"
    return answer.text or "; ".join(asked.question.answers[index].text for index in answer.choices)


def _reveal(play: Play, asked: Asked, lens: Lens) -> QuizReveal:
    outcome, guesses = asked.outcome, asked.outcome.guesses[:GUESSES_SHOWN]
    fastest = outcome.fastest if play.settings.scoring == "speed" else None
    return {
        **key(asked, lens),
        "counts": [outcome.counts[index] for index in range(len(asked.question.answers))],
        "closest": [
            {"value": value, "sides": sides, "right": asked.distance(value) == asked.distance(guesses[0][0])}
            for value, sides in guesses
        ],
        "known": _known_answers(asked),
        "right": len(outcome.gains),
        "wrong": len(outcome.verdicts) - len(outcome.gains),
        "fastest": None if fastest is None else play.sides.name(fastest, lens.login),
    }


def _known_answers(asked: Asked) -> list[QuizKnownAnswer]:
    """The commonest first. A side that staff have marked by hand is in none."""
    found: dict[int, QuizKnownAnswer] = {}
    for text in (*asked.question.accept, *asked.question.reject):
        if group := asked.groups.get(number := asked.group_for(text)):
            sides = len(group.texts) - sum(seat in group.texts for seat in asked.marks)
            found.setdefault(number, {"text": text, "sides": sides, "right": bool(group.right)})
    return sorted((each for each in found.values() if each["sides"]), key=lambda each: -each["sides"])[:GUESSES_SHOWN]


def side_view(game: Game[Play], seat: int, lens: Lens) -> QuizMe:
    play, asked = game.play, game.play.current
    return {
        "team": play.sides.name(seat, lens.login),
        "guest": play.sides.singles.get(seat) is not None,
        "score": play.tally.score_of(seat),
        "place": None if game.freeze else play.tally.place_of(seat),
        "given": _given(asked, seat) if asked else None,
        "verdict": verdict(asked, seat) if asked and asked.state == "revealed" else None,
        "sheet": sheet(play, seat) if game.status is Status.FINISHED else [],
    }


def _given(asked: Asked, seat: int) -> QuizGiven | None:
    if (answer := asked.given.get(seat)) is None:
        return None
    kind = asked.question.type
    return {
        "question": asked.number,
        "answer": answer.choices[0] if kind == "choice" else None,
        "answers": list(answer.choices) if kind == "several" else None,
        "text": answer.text,
        "value": answer.value,
    }


def verdict(asked: Asked, seat: int) -> QuizVerdict:
    outcome = asked.outcome
    return {"right": outcome.verdicts.get(seat), "points": 0 if asked.withdrawn else outcome.gains.get(seat, 0)}


def sheet(play: Play, seat: int) -> list[QuizSheetLine]:
    """A side's answers to the revealed questions."""
    return [
        {
            "question": each.number,
            "given": given_in_words(each, seat),
            "withdrawn": each.withdrawn,
            **verdict(each, seat),
        }
        for each in play.questions
        if each.state == "revealed"
    ]


def media(play: Play, *, with_keys: bool = False) -> Collection[str]:
    """The stored files that the hall has been shown. A judge sees a question's key from the moment it is shown."""
    names: set[str | None] = set()
    for asked in (each for each in play.questions if each.state != "waiting"):
        written = asked.question
        names |= {written.image, written.sound, written.video}
        if with_keys or asked.state == "revealed":
            names.add(written.comment_image)
    return {name for name in names if name}
