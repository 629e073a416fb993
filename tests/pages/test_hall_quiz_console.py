"""The pages that a hall quiz is written and run from, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.quiz.quizzes import OWLS, quiz_file

pytestmark = pytest.mark.sqlite_only


def test_the_editor_and_the_staffs_pages(server, devices, newcomers, look):
    host, (player,) = server.account("quizmaster", "organiser"), newcomers(1)
    game = host.launch(quiz_file([{"name": "Ёжики", "players": [player.login]}, {"name": OWLS}], guests=True))
    for number, answer in enumerate([{"answer": 0}, {"text": "Бойкал"}], start=1):
        host.send(game, "ask", question=number)
        player.send(game, "answer", question=number, **answer)
        host.send(game, "mark_paper", question=number, team=OWLS, right=number == 1)
        host.send(game, "show_answer", question=number)
    phone = devices.phone("quizmaster")
    for path, drawn in {
        "quiz/new/": "#presets",
        f"games/{game}": ".doors",
        f"quiz/questions/new/?game={game}": "#text",
        f"quiz/live/?id={game}": ".group",
        f"quiz/live/judging/?id={game}": ".group",
        f"quiz/live/paper/?id={game}": "td.right",
        f"quiz/live/table/?id={game}": ".sheet",
    }.items():
        phone.goto(f"/admin/{path}")
        expect(phone.locator(drawn)).to_be_visible()
        look(phone, path)
