"""A quiz on the whole site: its file and tables, a restart, its results, its teams, and erasure."""

import json

import pytest

from console.preparing.rehearsal import default_play
from console.preparing.rehearsal.stage import Cast, perform
from console.preparing.transfer import copy_game, export_game, import_game
from models import Account, Game, QuizQuestion, Result, Side
from runtime.accounts import passes
from runtime.database.transactions import connection
from runtime.kinds.registry import KINDS
from scenarios.quiz.commands import JoinAsGuest
from scenarios.refusals import Refusal
from tests.quiz.quizzes import BEAVER, HEDGEHOGS, LAKE, OWLS, PIANO, ROUNDS, quiz_file
from tests.shifts.camp import by_card, enrol, import_roster
from tests.shifts.test_erased_bytes import traces
from tests.shifts.test_erasure import erase
from tests.support.api import Caller

pytestmark = pytest.mark.storage

SOUND = b"ID3" + bytes(50)


def guest(site, game, name):
    with connection():
        sign_in = site.smena.accounts.issue(passes.create(Game.get_by_id(game), name, site.now))
        site.smena.engine.execute(game, sign_in.actor, JoinAsGuest(name=name))
    return Caller(site._transport, name, sign_in.secret)


def table(caller, game):
    return [tuple(line.values()) for line in caller.view(game)["public"]["standings"]]


def test_a_file_comes_back_as_it_went_in(site):
    site.players(1)
    file = quiz_file(scoring="speed", guests=True)
    with connection():
        exported = KINDS["quiz"].export(Game.get_by_id(site.organiser.create(file)))
    assert exported["rounds"] == ROUNDS
    assert exported["teams"] == file["teams"]
    assert file["settings"].items() <= exported["settings"].items()
    site.organiser.create(exported)


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        (LAKE | {"accept": []}, "Question 2: The right answer is not given."),
        (BEAVER | {"answers": BEAVER["answers"][:1]}, "Question 2: A question needs two to six answers"),
        (PIANO | {"value": 1e300}, "“rounds[0].questions[1].value”: It must be at most"),
        (PIANO | {"valeu": 1}, "“rounds[0].questions[1].valeu”: There is no such field."),
    ],
)
def test_a_bad_question_in_a_file_is_named(site, question, problem):
    status, reply = site.organiser.call("POST", "games", quiz_file([], [{"questions": [BEAVER, question]}]))
    assert (status, Game.select().count()) == (400, 0)
    assert problem in json.dumps(reply, ensure_ascii=False)


def test_media_goes_with_a_copy_and_an_export_and_reaches_no_phone_early(site, tmp_path):
    (player,), boss = site.players(1), site.organiser
    (sound := tmp_path / "sound.mp3").write_bytes(SOUND)
    with site.app.test_request_context(), connection():
        row = Game.get_by_id(boss.create(quiz_file()))
        QuizQuestion.update(sound=site.smena.media.copy(sound, row.id)).where(QuizQuestion.type == "typed").execute()
        with export_game(copy_game(row, "Копия", None)) as archive:
            imported, _ = import_game(archive, None)
        name = KINDS["quiz"].content(imported).questions[1].sound
    game, phone = boss.set_status(imported.id, "WAITING_ACTIVE", "ACTIVE"), site.browser("player1")
    address = f"/games/{game}/media/{name}"
    boss.send(game, "ask", question=1)
    boss.send(game, "close", question=1)
    assert phone.get(address).status_code == 404
    boss.send(game, "ask", question=2)
    assert player.view(game)["public"]["question"]["sound"] == address
    assert phone.get(address).data == SOUND


@pytest.mark.parametrize("away_s", [2, 600])
def test_a_restart_in_mid_question_loses_no_answer_and_no_second(site, away_s):
    (early, late, _), boss = site.players(3), site.organiser
    teams = [{"name": each, "players": [f"player{number}"]} for number, each in enumerate("ABC", start=1)]
    game = boss.launch(quiz_file(teams, scoring="speed"))
    boss.send(game, "ask", question=1)
    site.wait(19)
    early.send(game, "answer", question=1, answer=0)
    site.restart(after_s=away_s)
    view = early.view(game)
    assert (view["me"]["given"]["answer"], view["public"]["deadline"] - view["now"]) == (0, 11_000)
    site.wait(3)
    late.send(game, "answer", question=1, answer=0)
    boss.send(game, "show_answer", question=1)
    assert table(boss, game) == [("A", 525, 1), ("B", 525, 1), ("C", 0, 3)]


def test_an_appeal_rewrites_the_stored_places(site):
    (player,), boss = site.players(1), site.organiser
    game = boss.launch(quiz_file(rounds=[{"questions": [LAKE]}], guests=True))
    vera = guest(site, game, "Вера")
    boss.send(game, "ask", question=1)
    player.send(game, "answer", question=1, text="Бойкал")
    vera.send(game, "answer", question=1, text="Каспий")
    boss.send(game, "mark_paper", question=1, team=OWLS, right=True)
    boss.set_status(game, "FINISHED")

    def stored():
        return {side.name: (side.score, side.place) for side in Side.select()}

    assert stored() == {OWLS: (2, 1), HEDGEHOGS: (0, 2), "Вера": (0, 2)}
    site.restart()
    boss.send(game, "judge", question=1, text="бойкал", right=True)
    assert stored() == {OWLS: (2, 1), HEDGEHOGS: (2, 1), "Вера": (0, 3)}
    assert Result.get(Result.team == HEDGEHOGS).place == 1


def test_a_guest_cannot_take_the_login_of_a_player_who_has_joined(site):
    (player,) = site.players(1)
    game = site.organiser.launch(quiz_file([], guests=True))
    player.send(game, "join")
    with pytest.raises(Refusal, match="name_taken"):
        guest(site, game, "Player1")


def test_a_question_is_mended_in_a_running_quiz(site):
    (player,), boss = site.players(1), site.organiser
    game = boss.launch(quiz_file())
    boss.send(game, "ask", question=1)
    QuizQuestion.update(text="Исправлено").execute()
    boss.send(game, "publish")
    assert player.view(game)["public"]["question"]["text"] == BEAVER["text"]
    assert boss.view(game)["staff"]["upcoming"]["text"] == "Исправлено"


@pytest.mark.parametrize("teams", [[], [{"name": HEDGEHOGS}, {"name": OWLS}]])
def test_bots_rehearse_it_to_the_end(site, teams):
    kind = KINDS["quiz"]
    with connection():
        draft = kind.draft(Game.get_by_id(site.organiser.create(quiz_file(teams))))
    report = perform(default_play.play, kind.scenario, draft, Cast(bots=2, skill=1.0, seed=1, language="en"))
    assert ([place.score for place in report.places], report.cautions) == ([5, 5], [])


@pytest.fixture
def console(site):
    return site.browser("boss")


@pytest.fixture
def child(site, console):
    import_roster(console, "Name,Login,Team\nАнна Жщъова,qzxjvk.anna,Ёжики\n", name="Лето")
    return by_card(site, enrol(site, [{"login": "qzxjvk.anna"}])["qzxjvk.anna"])


def test_a_child_who_is_put_in_a_team_plays_at_once(site, child):
    game = site.organiser.launch(quiz_file([{"name": HEDGEHOGS}]))
    late = by_card(site, enrol(site, [{"login": "boris", "team": HEDGEHOGS}])["boris"])
    assert late.view(game)["me"]["team"] == child.view(game)["me"]["team"] == HEDGEHOGS


def test_erasing_the_shift_takes_the_guests_and_the_answers_and_keeps_the_scores(site, console, child):
    boss = site.organiser
    game = boss.launch(quiz_file([{"name": HEDGEHOGS}], [{"questions": [LAKE]}], guests=True))
    vera, oleg, rude = (guest(site, game, f"{name} Жщъ") for name in ("Вера", "Олег", "Грубиян"))
    boss.send(game, "ask", question=1)
    for phone, text in ((child, "qzxjvk раз"), (child, "qzxjvk два"), (vera, "QZXJVK два"), (oleg, "qzxjvk три")):
        phone.send(game, "answer", question=1, text=text)
    rude.send(game, "answer", question=1, text="qzxjvk четыре")
    boss.send(game, "judge", question=1, text="qzxjvk два", right=True)
    boss.send(game, "rename_guest", team="Олег Жщъ", name="Олежка Жщъ")
    boss.send(game, "mark_paper", question=1, team="Олежка Жщъ", right=False)
    boss.send(game, "mark_papers", cells=[{"question": 1, "team": "Вера Жщъ", "right": None}])
    boss.send(game, "remove_guest", team="Грубиян Жщъ")
    boss.set_status(game, "FINISHED")
    erase(console)
    assert traces(site) == {}
    site.restart()
    lines = table(boss, game)
    assert [(score, place) for _, score, place in lines] == [(2, 1), (2, 1), (0, 3)]
    assert (lines[0][0], len({name for name, _, _ in lines})) == (HEDGEHOGS, 3)


def test_a_question_that_names_a_child_is_pointed_out_before_erasing(site, child):
    for title, comment in (("О детях", "Это придумала Анна Жщъова"), ("О бобрах", "")):
        site.organiser.create(quiz_file([], [{"questions": [BEAVER | {"comment": comment}]}]) | {"title": title})
    with connection():
        warnings = KINDS["quiz"].erasure_warnings(Account.select().where(Account.login == child.login))
    assert [warning.values["title"] for warning in warnings] == ["О детях"]
