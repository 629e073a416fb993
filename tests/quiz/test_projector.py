"""What the hall's screen is given, and when."""

import pytest

from scenarios.quiz.commands import JudgeAnswer, MarkPaper, NextStep
from tests.quiz.hall import attach, picture
from tests.quiz.quizzes import BEAVER, HEDGEHOGS, LAKE, Hall, quiz_file
from tests.results import camp
from tests.support.table import ORGANISER

TYPED = [{"questions": [LAKE]}]


@pytest.mark.sqlite_only
def test_a_file_comes_by_the_projectors_link_only_once_it_is_shown(site):
    site.players(4)
    game, console = site.organiser.create(quiz_file()), site.browser("boss")
    slots = ((BEAVER, "image"), (BEAVER, "comment_image"), (LAKE, "image"))
    names = [attach(site.settings.data, game, question["text"], column, picture()) for question, column in slots]
    link = camp.projector_link(console, f"/admin/results/{game}")

    def served(address=link):
        """Not to a signed-in organiser either: her laptop is the hall's screen."""
        given = [name for name in names if console.get(f"{address}/media/{name}").status_code == 200]
        assert given == [name for name in names if name in console.get(f"{address}/scene").text]
        return given

    assert served() == []
    site.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    assert served() == []
    site.organiser.send(game, "ask", question=1)
    assert served() == served(f"/games/{game}/projector") == names[:1]
    site.organiser.send(game, "show_answer", question=1)
    assert served() == names[:2]

    camp.put_in(camp.add_shift(site), game, roster_only=True)
    paths = [f"{address}/media/{names[0]}" for address in (link, f"/games/{game}/projector")]
    assert [site.browser().get(path).status_code for path in paths] == [200, 302]
    console.post(f"/admin/results/{game}/link")
    assert served() == []


def started(rounds):
    hall = Hall(rounds)
    hall.start()
    return hall


def test_typed_answers_are_shown_in_the_organisers_words_or_not_at_all():
    hall = started(TYPED)
    hall.play(1, {1: {"text": "ЛАДОГА!!!"}, 3: {"text": "грубое слово"}})
    hall.host(JudgeAnswer(question=1, text="грубое слово", right=True))
    assert hall.public["reveal"]["known"] == [{"text": "Ладога", "sides": 1, "right": False}]
    assert "грубое" not in str(hall.public)
    hall.host(MarkPaper(question=1, team=HEDGEHOGS, right=True))
    assert hall.public["reveal"]["known"] == []


def test_a_host_who_cannot_see_the_judging_can_ask_to_be_stopped_before_it_is_skipped():
    hall = started(TYPED)
    hall.ask(1)
    hall.answer(1, text="Бойкал")
    hall.host(NextStep(step=hall.public["step"], if_judged=True))
    careful = NextStep(step=hall.public["step"], if_judged=True)
    assert (hall.refused(ORGANISER, careful).code, hall.public["phase"]) == ("unjudged_answers", "closed")
    hall.host(JudgeAnswer(question=1, text="Бойкал", right=True))
    hall.host(careful)
    assert hall.public["phase"] == "answer"
