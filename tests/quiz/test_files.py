"""Questions come into a quiz from files and from the bank, and go back to the bank."""

import json
import re
from io import BytesIO

import pytest

from models import Game, QuestionSet
from runtime.database.transactions import connection
from runtime.kinds.quiz.tables import written_rounds
from runtime.question_bank.stored import as_written, read_stored
from tests.importing.files import delimited, workbook
from tests.importing.previewing import answer
from tests.questions.formats.every_type import PACK, SHEET, SHEET_ITEMS
from tests.quiz.quizzes import BEAVER, BIRDS, LAKE, PIANO, ROUNDS, quiz_file
from tests.support.server import run_smena


@pytest.fixture
def console(site):
    return site.browser("boss")


@pytest.fixture
def new_quiz(site):
    return lambda rounds=(): site.organiser.create(quiz_file([{"name": "Совы"}], list(rounds)))


def rounds_of(game):
    with connection():
        return written_rounds(Game.get_by_id(game))


def preview(console, game, content):
    return console.post(f"/admin/quiz/import/?id={game}", file=(BytesIO(content), "Вечер"))


def confirm(console, game, page):
    token = re.search(r'name="token"[^>]* value="(\w+)"', page.text)[1]
    return console.post(f"/admin/quiz/import/save?id={game}", token=token)


def newest_set():
    with connection():
        row = QuestionSet.select().order_by(QuestionSet.id.desc()).get()
        return row, list(map(as_written, read_stored(row.id)))


def right_places(questions):
    return {[each["correct"] for each in question["answers"]].index(True) for question in questions}


def test_what_the_check_command_prints_makes_a_game_file(new_quiz, tmp_path):
    (file := tmp_path / "pack.txt").write_bytes(PACK.encode("koi8-r"))
    done = run_smena("check", "quiz", file, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, len(found["items"])) == (1, 4)
    assert ["20270002.jpg" in problem["message"] for problem in found["problems"]] == [True]
    rounds = [{"title": "Всё", "questions": found["items"]}]
    assert rounds_of(new_quiz(rounds)) == rounds


def test_an_import_keeps_its_rounds_and_is_stored_once(console, new_quiz):
    game = new_quiz([{"title": "Начало", "questions": [PIANO]}])
    page = preview(console, game, workbook(SHEET))
    assert re.findall(r"<h3>(.*?)</h3>", page.text) == ["Quiz round 2. Звери", "Quiz round 3. Карта"]
    of_the_file = re.search(r'name="source" value="(\w+)"', page.text)[1]
    assert "form is damaged" in console.post(f"/admin/quiz/import/save?id={game}", token=of_the_file).text
    assert len(rounds_of(game)) == 1
    assert "3 questions are added" in confirm(console, game, page).text
    assert "already saved" in confirm(console, game, page).text
    assert rounds_of(game)[1:] == [
        {"title": "Звери", "questions": SHEET_ITEMS[:2]},
        {"title": "Карта", "questions": SHEET_ITEMS[2:]},
    ]
    assert "Already in the quiz, and not added again: 3" in preview(console, game, delimited(SHEET)).text


def test_a_pasted_pack_is_mended_in_its_preview_and_fills_an_empty_round(console, new_quiz):
    game = new_quiz([{"title": "", "questions": []}])
    url = f"/admin/quiz/import/?id={game}"
    page = console.post(url, text="Тур 1. Лес\nВопрос 1: Кто ухает?\nТур 2\nВопрос 2: Кто квакает?\nОтвет: Лягушка.")
    assert (page.status_code, "The right answer is not given" in page.text) == (400, True)
    confirm(
        console, game, answer(console, url, page, {"cell:0:question 1, line 2": "Вопрос 1: Кто ухает?\nОтвет: Сова"})
    )
    assert [(each["title"], each["questions"][0]["accept"]) for each in rounds_of(game)] == [
        ("Лес", ["Сова"]),
        ("", ["Лягушка"]),
    ]


def test_answers_are_shuffled_where_the_right_one_is_always_first(console, new_quiz):
    rows = [["Question", "Correct answer", "Wrong answer 1", "Wrong answer 2"], *([f"{n}?", *"abc"] for n in range(20))]
    page = preview(console, game := new_quiz(), delimited(rows))
    assert "the answers are shuffled" in page.text
    confirm(console, game, page)
    assert right_places(rounds_of(game)[0]["questions"]) == {0, 1, 2}


def test_too_many_questions_are_refused_in_the_preview(console, new_quiz):
    page = preview(console, new_quiz(), delimited([["Question", "Answer"], *([f"{n}?", "a"] for n in range(501))]))
    assert (page.status_code, 'name="token"' in page.text) == (400, False)
    assert "at most 500 questions, and would have 501" in page.text


def test_an_import_reaches_an_announced_quiz(site, console, new_quiz):
    game = site.organiser.set_status(new_quiz([{"questions": [PIANO]}]), "WAITING_ACTIVE")
    confirm(console, game, preview(console, game, delimited(SHEET)))
    with connection(), site.smena.engine.reading(game) as replica:
        assert len(replica.game.play.questions) == 4


def test_random_questions_from_the_bank_never_repeat_and_do_not_give_the_answer_away(console, new_quiz):
    row, questions = newest_set()
    url = f"/admin/quiz/bank/?id={(game := new_quiz())}"
    assert "30 questions are added" in console.post(url, question_set=row.id, count=30, round=0).text
    assert "has no more questions" in console.post(url, question_set=row.id, count=30, round=0).text
    assert console.post(url, question_set=row.id, count="", round=0).status_code == 400
    taken = [question for each in rounds_of(game) for question in each["questions"]]
    assert sorted(each["text"] for each in taken) == sorted(each["text"] for each in questions)
    assert len(right_places(taken)) > 1


def test_a_quiz_goes_to_the_bank_whole_and_tik_tak_boom_takes_only_what_it_can_play(site, console, new_quiz):
    url = f"/admin/quiz/bank/save?id={new_quiz(ROUNDS)}"
    page = console.post(url, question_set=0)
    row, questions = newest_set()
    assert (row.title, row.open_to_players, questions) == ("Вечерний квиз", False, [BEAVER, LAKE, PIANO, BIRDS])
    assert "Left out of it: 3." in page.text
    assert "no questions that the set lacks" in console.post(url, question_set=row.id).text

    assert "1 question of 4: only those with one answer" in console.get("/admin/boom/new/").text
    table = site.organiser.create({"kind": "boom", "title": "T", "question_set": row.id})
    with connection():
        kind, game = site.smena.engine.kinds["boom"], Game.get_by_id(table)
        assert [question.text for question in kind.content(game).questions] == [BEAVER["text"]]
        assert kind.standalone_export(game)["questions"] == [{"text": BEAVER["text"], "answers": BEAVER["answers"]}]

    console.post(f"/admin/quiz/bank/?id={(game := new_quiz())}", question_set=row.id, count="", round=0)
    assert rounds_of(game)[0]["questions"][1:3] == [LAKE, PIANO]
