import shutil
import subprocess

import pytest
from lxml import html

from tests.quiz.quizzes import BEAVER, HEDGEHOGS, LAKE, OWLS, ROUNDS, quiz_file

LONGEST = {
    "type": "several",
    "text": ("Длинный вопрос. " * 63)[:999],
    "answers": [{"text": (f"Ответ {n} " * 63)[:499], "correct": n % 2 == 0} for n in range(6)],
    "comment": ("Длинный комментарий. " * 100)[:1999],
}


def texts(page, selector):
    found = html.fromstring(page.text).xpath(f"//section[contains(@class, '{selector}')]")
    return [" ".join(each.text_content().split()) for each in found]


def test_the_script_has_all_that_a_host_needs_under_the_halls_numbers(site):
    site.players(1)
    game = site.organiser.create(quiz_file(rounds=[{"title": "Пустой"}, *ROUNDS]))
    page = site.browser("boss").get(f"/admin/quiz/print/script?id={game}")
    beaver, lake, piano, birds = texts(page, "script-question")
    assert beaver.endswith(f"А Бобр ✓Б Ёж Comment: {BEAVER['comment']}")
    assert lake.endswith("Points: 2 Самое глубокое озеро? Right answer: Байкал Rejected answers: Ладога")
    assert (piano[0], piano[-2:], birds.count("✓")) == ("3", "88", 2)
    assert "Quiz round 2. Финал" in page.text


def test_slips_are_for_all_the_teams_unless_asked_and_give_nothing_away(site):
    site.players(1)
    console, url = site.browser("boss"), f"/admin/quiz/print/slips?id={site.organiser.create(quiz_file())}"
    assert [slip.split()[0] for slip in texts(console.get(f"{url}&teams=paper"), "slip")] == [OWLS] * 4
    page = console.get(f"{url}&per=round&round=2")
    assert [slip.split()[0] for slip in texts(page, "slip")] == [HEDGEHOGS, OWLS]
    assert not any(secret in page.text for secret in ("рояля", "Страус", ">88<"))


def test_too_many_slips_are_refused_with_a_way_out(site):
    teams, rounds = [{"name": f"К{n}"} for n in range(25)], [{"questions": [LAKE] * 50}] * 2
    url = f"/admin/quiz/print/slips?id={site.organiser.create(quiz_file(teams, rounds))}"
    console = site.browser("boss")
    assert "more than 2400 slips" in console.get(url).text
    assert len(texts(console.get(f"{url}&per=round"), "slip")) == 25 * 2 * 3


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_on_a4_a_team_has_a_sheet_of_twelve_and_the_longest_question_stays_whole(server, devices, tmp_path):
    teams = [{"name": name} for name in ("Ёжики", "Очень длинное название " * 4)]
    game = server.organiser.create(quiz_file(teams, [{"questions": [LAKE] * 11 + [LONGEST]}]))
    page = devices.desktop("admin", server.printed_password("admin"))

    def sheets():
        page.pdf(path=tmp_path / "paper.pdf", prefer_css_page_size=True)
        done = subprocess.run(["pdftotext", "-layout", tmp_path / "paper.pdf", "-"], capture_output=True, check=True)
        return done.stdout.decode().split("\f")[:-1]

    page.goto(f"/admin/quiz/print/slips?id={game}")
    assert [sheet.count("Ёжики") for sheet in sheets()] == [12, 0]
    with page.expect_navigation():
        page.select_option("[name=per]", "round")
    assert [sheet.count("Ёжики") for sheet in sheets()] == [1]
    page.goto(f"/admin/quiz/print/script?id={game}")
    assert ["Длинный" in sheet for sheet in sheets()].count(True) == 1
