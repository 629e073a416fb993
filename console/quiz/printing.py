"""A quiz on paper: the host's script, and the teams' answer slips."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from flask import redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.base import Page
from console.games import game_url
from console.quiz.mending import find_quiz
from console.quiz.rounds import round_name
from models import Game
from runtime.kinds.registry import KINDS
from scenarios.answer_order import CYRILLIC, LATIN
from scenarios.erasing import texts_in
from scenarios.questions import right_answers
from scenarios.quiz.content import USUAL_POINTS, Content, Question

MOST_SLIPS = 2400  # 200 sheets of those for one question
LINES_ON_A_SLIP = 20  # more would not fit the sheet's height
FILLS_A_SHEET = 3000  # characters of a script, in its usual type


class Asked(NamedTuple):
    number: int
    question: Question

    @property
    def letters(self) -> str:
        """Of its answers, as the projector shows them."""
        alphabet = CYRILLIC if re.search("[\u0400-\u04ff]", self.question.text) else LATIN
        return alphabet[: len(self.question.answers)]

    @property
    def is_long(self) -> bool:
        return sum(map(len, texts_in(self.question.as_item()))) > FILLS_A_SHEET


class PrintedRound(NamedTuple):
    number: int
    name: str
    asked: list[Asked]


class QuizPrints(Page):
    section = "quiz"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Print"), endpoint="quiz_print", url="quiz/print")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        return redirect(game_url(find_quiz().id))

    @expose("/script")
    def script(self) -> ResponseReturnValue:
        game = find_quiz()
        content = KINDS[game.kind].content(game)
        usual = {"time_s": content.settings.time_s, "points": USUAL_POINTS[content.settings.scoring]}
        rounds = list(_rounds(content))
        return self._draw("console/quiz/script.html", game, rounds=rounds, usual=usual, right_answers=right_answers)

    @expose("/slips")
    def slips(self) -> ResponseReturnValue:
        """`?per=question|round`, `?teams=all|paper|none` and `?round=N`."""
        game = find_quiz()
        content = KINDS[game.kind].content(game)
        teams = {
            "all": [team.name for team in content.teams],  # first: a roster's teams have accounts, phones or not
            "paper": [team.name for team in content.teams if not team.players],
            "none": [""],
        }
        offered = [key for key, names in teams.items() if names]
        rounds = list(_rounds(content))
        chosen = {
            "per": _one_of("per", ["question", "round"], content.settings.reveal),
            "teams": _one_of("teams", offered, offered[0]),
            "round": _one_of("round", [str(each.number) for each in rounds], ""),
        }
        size = 1 if chosen["per"] == "question" else LINES_ON_A_SLIP
        slips = [
            each._replace(asked=each.asked[start : start + size])
            for each in rounds
            if chosen["round"] in ("", str(each.number))
            for start in range(0, len(each.asked), size)
        ]
        names = teams[chosen["teams"]]
        round_names = [(each.number, each.name) for each in rounds]
        context = {"round_names": round_names, "offered": offered, "chosen": chosen, "names": names, "slips": slips}
        is_too_many = len(names) * len(slips) > MOST_SLIPS
        return self._draw("console/quiz/slips.html", game, **context, most=MOST_SLIPS if is_too_many else None)

    def _draw(self, template: str, game: Game, **context: object) -> str:
        page: str = self.render(template, game=game, back_url=game_url(game.id), **context)
        return page


def _rounds(content: Content) -> Iterator[PrintedRound]:
    """Numbered as the hall will see them: an empty round is not played."""
    numbers = count(1)
    for number, each in enumerate((each for each in content.rounds if each.questions), start=1):
        asked = [Asked(next(numbers), question) for question in each.questions]
        yield PrintedRound(number, round_name(number, each.title), asked)


def _one_of(argument: str, values: list[str], otherwise: str) -> str:
    return given if (given := request.args.get(argument, "")) in values else otherwise
