"""Writing a hall quiz in the console, mending it while it runs, and its table afterwards."""

import csv
import io
import re

import pytest
from openpyxl import load_workbook
from PIL import Image

from console import demo
from models import Game, QuizQuestion, QuizRound
from runtime.database.transactions import connection
from scenarios.state import Role
from tests.quiz.quizzes import BEAVER, HEDGEHOGS, LAKE, OWLS, quiz_file
from tests.support.forms import OpenForm, text_of

CHOICE = {"type": "choice", "text": "2 + 2?", "answers-0": "3", "answers-1": "4", "right": "1"}


@pytest.fixture
def host(site):
    site.players(2)
    return site.account("boss", Role.ORGANISER)


@pytest.fixture
def boss(site, host):
    return site.browser("boss")


def written(site, game):
    with connection():
        return site.smena.engine.kinds["quiz"].export(Game.get_by_id(game))


def outline(site, game):
    return [[question["text"] for question in each["questions"]] for each in written(site, game)["rounds"]]


def id_of(question):
    with connection():
        return QuizQuestion.get(QuizQuestion.text == question["text"]).id


def round_id(title):
    with connection():
        return QuizRound.get(QuizRound.title == title).id


def new_question(boss, game):
    return OpenForm(boss, f"/admin/quiz/questions/new/?game={game}", "text")


def question_form(boss, question):
    return OpenForm(boss, f"/admin/quiz/questions/edit/?id={id_of(question)}", "text")


def quiz_form(boss, game):
    return OpenForm(boss, f"/admin/quiz/edit/?id={game}", "title")


def ticked_teams(boss, path):
    return re.findall(r'name="teams" value="(\d+)"[^>]*checked', boss.get(path).text)


def create(site, boss, preset, **fields):
    path = f"/admin/quiz/new/?preset={preset}"
    saved = OpenForm(boss, path, "title").post({"title": "Квиз", "teams": ticked_teams(boss, path)} | fields)
    assert saved.status_code == 302, text_of(saved)
    return int(saved.location.rpartition("/")[2])


@pytest.mark.parametrize(
    ("preset", "rules", "teams"),
    [
        ("race", {"scoring": "speed", "guests": True, "time_s": 20}, []),
        ("pub", {"scoring": "flat", "reveal": "round", "guests": False}, ["1", "2"]),
        ("paper", {"scoring": "flat", "reveal": "question", "time_s": 60}, ["1", "2"]),
    ],
)
def test_a_preset_needs_only_a_title(site, boss, preset, rules, teams):
    for name in "12":
        boss.post("/admin/teams/new/", name=name)
    file = written(site, create(site, boss, preset))
    assert {name: file["settings"][name] for name in rules} == rules
    assert [team["name"] for team in file["teams"]] == teams


def test_paper_teams_go_by_name_and_a_known_name_is_that_team(site, boss):
    boss.post("/admin/teams/new/", name="Совы")
    game = create(site, boss, "race", paper_teams="Лисы\n\n совы \nлисы")
    assert written(site, game)["teams"] == [{"name": "Лисы"}, {"name": "Совы"}]
    assert re.findall("Лисы|[Сс]овы", text_of(boss.get("/admin/teams/"))) == ["Совы"]


def test_questions_of_every_type_are_typed_in_a_row_and_keep_their_time_and_points(site, host, boss):
    game = create(site, boss, "race")
    page = new_question(boss, game).send(CHOICE, time_s="15", points="500", add_next="")
    assert "Question 2" in text_of(page)
    several = {"type": "several", "text": "Чётные?", "answers-0": "2", "answers-2": "3", "answers-3": "4"}
    new_question(boss, game).send(several, right=["0", "3"])
    new_question(boss, game).send(type="typed", text="Озеро?", accept="Байкал\nоз. Байкал", comment="1642 м")
    new_question(boss, game).send(type="number", text="Пи?", value="3,14", accept="left over")

    (only,) = written(site, game)["rounds"]
    assert {(each.pop("time_s"), each.pop("points")) for each in only["questions"]} == {(15, 500)}
    assert [(each["text"], each["correct"]) for each in only["questions"][1]["answers"]] == [
        ("2", True),
        ("3", False),
        ("4", True),
    ]
    assert only["questions"][2:] == [
        {"type": "typed", "text": "Озеро?", "accept": ["Байкал", "оз. Байкал"], "comment": "1642 м"},
        {"type": "number", "text": "Пи?", "value": 3.14},
    ]
    host.set_status(game, "WAITING_ACTIVE")


@pytest.mark.parametrize(
    ("fields", "beside", "words"),
    [
        ({"text": " "}, "text", "no text"),
        ({"right": None}, "right", "Exactly one answer"),
        ({"right": "4"}, "right", "An empty answer"),
        ({"answers-0": ""}, "right", "two to six"),
        ({"type": "several", "right": None}, "right", "not given"),
        ({"type": "typed"}, "accept", "not given"),
        ({"type": "number"}, "value", "not given"),
        ({"type": "number", "value": "сто"}, "value", "not a number"),
        ({"type": "riddle"}, "type", "choice"),
        ({"time_s": "0"}, "time_s", "whole number"),
        ({"comment": "я" * 2001}, "comment", "longer than"),
    ],
)
def test_a_fault_is_named_beside_its_field_and_nothing_typed_is_lost(site, host, boss, fields, beside, words):
    game = host.create(quiz_file(rounds=[]))
    form, picture = new_question(boss, game), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    refused = form.post(CHOICE | fields | {"image-upload": (io.BytesIO(picture.getvalue()), "a.png")})
    assert refused.status_code == 400
    assert words in re.search(f'id="{beside}-notes".*?</div>', refused.text, re.DOTALL)[0]
    assert refused.text.count('class="error"') == 1
    returned = form.as_returned(refused)
    assert (returned.fields["answers-1"].strip(), bool(returned.fields["image"])) == ("4", True)
    assert outline(site, game) == []


def test_questions_and_rounds_are_moved_and_deleted(site, host, boss):
    game = host.create(quiz_file(rounds=[{"title": "А", "questions": [BEAVER, LAKE]}]))
    OpenForm(boss, f"/admin/quiz/rounds/new/?game={game}", "title").send(title="Б")
    beaver, lake = BEAVER["text"], LAKE["text"]

    def move(question, direction):
        boss.post(f"/admin/quiz/questions/move/?id={id_of(question)}", direction=direction)
        return outline(site, game)

    assert move(BEAVER, "up") == [[beaver, lake], []]
    assert move(BEAVER, "down") == [[lake, beaver], []]
    assert move(BEAVER, "down") == [[lake], [beaver]]
    assert move(LAKE, "down") == [[], [lake, beaver]]
    question_form(boss, BEAVER).send(round_id=round_id("А"))
    assert outline(site, game) == [[beaver], [lake]]
    boss.post(f"/admin/quiz/rounds/move/?id={round_id('Б')}", direction="up")
    assert outline(site, game) == [[lake], [beaver]]
    OpenForm(boss, f"/admin/quiz/questions/edit/?id={id_of(LAKE)}", "delete").send()
    OpenForm(boss, f"/admin/quiz/rounds/edit/?id={round_id('А')}", "delete").send()
    assert outline(site, game) == [[]]


def test_two_authors_of_one_question_keep_each_others_work(site, host, boss):
    game = host.create(quiz_file())
    first, second = question_form(boss, LAKE), question_form(boss, LAKE)
    first.send(comment="1642 метра")
    stale = second.post(points="5")
    assert "1642 метра" in text_of(stale)
    second.as_returned(stale).send()
    saved = written(site, game)["rounds"][0]["questions"][1]
    assert (saved["comment"], saved["points"]) == ("1642 метра", 5)


def test_a_running_quiz_takes_edits_only_of_what_the_hall_has_not_seen(site, host, boss):
    game = host.launch(quiz_file())
    opened_in_time = question_form(boss, BEAVER)
    host.send(game, "ask", question=1)
    before = outline(site, game)

    assert "The hall has seen this question" in text_of(opened_in_time.post(text="Кто?"))
    pushed_ahead = boss.post(f"/admin/quiz/questions/move/?id={id_of(LAKE)}", direction="up")
    assert "must stay in its place" in text_of(pushed_ahead)
    assert "must stay" in text_of(
        OpenForm(boss, f"/admin/quiz/rounds/edit/?id={round_id('Разминка')}", "delete").send()
    )
    assert outline(site, game) == before

    question_form(boss, LAKE).send(text="Глубочайшее озеро?")
    new_question(boss, game).send(CHOICE)
    view = host.view(game)
    assert (view["staff"]["upcoming"]["text"], view["public"]["questions"]) == ("Глубочайшее озеро?", 5)
    assert view["public"]["phase"] == "open"

    host.set_status(game, "FINISHED")
    assert "This game is over" in text_of(new_question(boss, game).post(CHOICE))


def test_a_running_quiz_takes_a_late_team_and_guests_and_loses_no_team(site, host, boss):
    game = host.launch(quiz_file())
    host.send(game, "ask", question=1)
    teams = ticked_teams(boss, f"/admin/quiz/edit/?id={game}")
    assert "cannot be taken out" in text_of(quiz_form(boss, game).post(teams=teams[:1]))
    assert "cannot be changed" in text_of(quiz_form(boss, game).post({"settings-scoring": "speed"}, teams=teams))
    quiz_form(boss, game).send({"settings-guests": "y"}, teams=teams, paper_teams="Лисы")
    public = host.view(game)["public"]
    assert [line["team"] for line in public["standings"]] == [HEDGEHOGS, OWLS, "Лисы"]
    assert (public["takes_guests"], public["scoring"]) == (True, "flat")


def test_the_table_and_its_exports_follow_an_appeal_after_the_finish(site, host, boss):
    sums = "=1+1"
    game = host.launch(quiz_file([{"name": HEDGEHOGS, "players": ["player1"]}, {"name": sums}]))
    for number, answer in enumerate([{"answer": 0}, {"text": "Бойкал"}, {"value": 88}], start=1):
        host.send(game, "ask", question=number)
        site.account("player1").send(game, "answer", question=number, **answer)
        host.send(game, "show_answer", question=number)
    host.send(game, "mark_paper", question=1, team=sums, right=False)
    host.send(game, "mark_paper", question=2, team=sums, right=True)
    host.send(game, "withdraw", question=3)
    host.set_status(game, "FINISHED")

    def exported(extension):
        return boss.get(f"/admin/quiz/live/table.{extension}?id={game}").data

    rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(exported("csv").decode("utf-8-sig")))]
    assert rows == [
        ["Place", "Team or player", "Total", "Quiz round 1", "Quiz round 2", "1", "2", "3 (withdrawn)"],
        ["1", sums, "2", "2", "0", "0", "2", ""],
        ["2", HEDGEHOGS, "1", "1", "0", "1", "0", ""],
    ]
    host.send(game, "judge", question=2, text="Бойкал", right=True)
    sheet = load_workbook(io.BytesIO(exported("xlsx"))).active
    assert [cell.value for cell in sheet[2]][:7] == [1, HEDGEHOGS, 3, 3, 0, 1, 2]
    assert (sheet["B3"].value, sheet["B3"].data_type) == (sums, "s")
    assert f"1 {HEDGEHOGS} 3 1 2 3 0" in text_of(boss.get(f"/admin/quiz/live/table/?id={game}"))


def test_staff_pages_show_a_moderator_no_question_early_and_a_playing_one_nothing(site, host):
    site.account("helper", Role.MODERATOR)
    helper, game = site.browser("helper"), host.create(quiz_file(guests=True))
    pages = [f"/admin/games/{game}", *(f"/admin/quiz/live/{name}/?id={game}" for name in ("judging", "paper", "table"))]
    assert {helper.get(page).status_code for page in pages} == {404}
    host.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    key = "Байкал".encode("unicode_escape").decode()

    def pages_with_the_key():
        return sum(key in helper.get(page).text or "Байкал" in helper.get(page).text for page in pages)

    assert pages_with_the_key() == 0
    host.send(game, "withdraw", question=1)
    host.send(game, "ask", question=2)
    assert pages_with_the_key() == 3
    site.account("helper").send(game, "join")
    assert pages_with_the_key() == 0


@pytest.mark.parametrize("settings", [{}, {"scoring": "speed"}, {"autoplay": True, "reveal": "round"}])
@pytest.mark.parametrize("teams", [[], [{"name": HEDGEHOGS, "players": ["player1", "player2"]}, {"name": OWLS}]])
def test_a_rehearsal_plays_every_question_and_gives_paper_teams_points(host, boss, teams, settings):
    game = host.create(quiz_file(teams, **settings))
    report = text_of(boss.get(f"/admin/rehearsal/?id={game}&skill=perfect&seed=1"))
    assert re.findall(r"Question (\d):", report) == ["1", "2", "3", "4"]
    if teams and not settings:
        assert re.search(f"{HEDGEHOGS} 5 .*{OWLS} 5", report), report
    assert host.view(game)["status"] == "DEVELOP"


def test_one_person_plays_the_demo_against_bots_with_no_host(site):
    with site.app.test_request_context(), connection():
        demo.add_once()
        game = Game.get(Game.kind == "quiz").id
    player = site.account("demo1")
    site.wait(60)
    assert player.view(game)["status"] == "WAITING_ACTIVE"
    player.send(game, "join")
    types = set()
    for _ in range(150):
        site.wait(2)
        if (public := player.view(game)["public"])["phase"] == "open":
            types.add(public["question"]["type"])
            if public["question"]["type"] == "typed" and not player.view(game)["me"]["given"]:
                player.send(game, "answer", question=public["question"]["number"], text="a compass")
    view = player.view(game)
    assert (view["status"], types) == ("FINISHED", {"choice", "several", "typed", "number"})
    assert len(view["public"]["standings"]) == 4
    assert 500 <= view["me"]["score"] <= 1000
