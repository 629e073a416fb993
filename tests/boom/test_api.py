from collections import Counter

import pytest

from models import Question, QuestionSet, Result
from runtime.database.transactions import connection, transaction
from runtime.kinds.boom import question_sets
from scenarios.boom import quiz
from tests.boom.quizzes import add_set, choose, questions, quiz_file


def set_file(set_id):
    return quiz_file() | {"questions": None, "question_set": set_id}


def test_a_players_table_is_played_to_its_result(site):
    host, guest = site.players(2)
    view = host.ok("POST", "games", quiz_file(target=1))
    assert (view["status"], view["role"], view["me"], view["public"]["phase"]) == (
        "WAITING_ACTIVE",
        "host",
        None,
        "waiting",
    )
    game = view["game"]
    for player in (host, guest):
        player.send(game, "join")
    assert guest.refused(game, "set_status", status="ACTIVE") == (403, "forbidden")
    host.set_status(game, "ACTIVE")
    assert host.send(game, "answer", **choose(host.view(game)["public"]["question"], False))["outcome"] == "wrong"
    assert guest.send(game, "answer", **choose(guest.view(game)["public"]["question"]))["outcome"] == "right"
    assert site.anonymous.view(game)["public"]["winners"] == ["player2"]
    with connection():
        assert {row.account.login: row.place for row in Result.select()} == {"player1": 2, "player2": 1}


def test_a_restart_keeps_the_question_and_gives_the_time_back(site):
    game = site.organiser.launch(quiz_file(names=["Аня"]))
    site.wait(20)
    question = site.organiser.view(game)["public"]["question"]
    site.restart(after_s=300)
    view = site.organiser.view(game)
    assert (view["public"]["question"], view["public"]["deadline"] - view["now"]) == (question, 110_000)


def test_a_scheduled_quiz_starts_by_itself_or_is_cancelled_with_nobody_seated(site):
    file = quiz_file() | {"starts_at": "2027-07-01T21:05:00+03:00"}
    full, empty = (site.organiser.set_status(site.organiser.create(file), "WAITING_ACTIVE") for _ in range(2))
    site.account("ann").send(full, "join")
    site.wait((site.anonymous.view(full)["starts_at"] - site.now) / 1000)
    assert site.anonymous.view(full)["public"]["phase"] == "asking"
    assert site.anonymous.view(empty)["reason"] == "too_few_players"


def test_a_broken_set_is_refused_with_every_fault_by_question_number(site):
    file = quiz_file()
    file["questions"][2]["answers"][1]["correct"] = True
    file["questions"][6]["answers"][2]["text"] = " "
    file["questions"][9] = {"text": "", "answers": [{"text": "only", "correct": True}]}
    status, reply = site.account("ann").call("POST", "games", file)
    assert status == 400
    assert reply["error"]["message"].startswith("The game cannot start.")
    assert [problem.split(":")[0] for problem in reply["error"]["problems"]] == [
        f"Question {n}" for n in (3, 7, 10, 10)
    ]
    assert site.organiser.ok("GET", "games")["games"] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"questions": questions(29)}, "at least 30"),
        ({"settings": {"target": 20}}, "need 31 questions"),
        ({"questions": None}, "Give either"),
        ({"question_set": 1}, "Give either"),
        ({"names": ["Аня", "аня"]}, "same name"),
        ({"names": ["a", "b"], "settings": {"seats": 1}}, "more names than seats"),
        ({"settings": {"seats": 5}}, "at most 4"),
    ],
)
def test_a_player_reads_why_the_game_cannot_start(site, change, cause):
    status, reply = site.account("ann").call("POST", "games", quiz_file() | change)
    assert status in (400, 409)
    assert cause in reply["error"]["message"]


def test_a_set_is_private_until_it_is_opened(site):
    player, private, opened = site.account("ann"), add_set(), add_set(open_to_players=True)
    assert player.call("POST", "games", set_file(private))[0] == 404
    offered = {each["id"] for each in player.ok("GET", "question-sets")["question_sets"]}
    assert (private in offered, opened in offered) == (False, True)
    assert site.organiser.view(site.organiser.launch(set_file(private) | {"names": ["a"]}))["status"] == "ACTIVE"

    game = player.create(set_file(opened))
    with connection(), transaction():
        QuestionSet.update(open_to_players=False).execute()
    player.set_status(game, "DEVELOP")
    assert player.refused(game, "set_status", status="WAITING_ACTIVE") == (409, "not_ready")


def test_questions_from_a_game_file_belong_to_that_game_alone(site):
    game = site.organiser.create(quiz_file())
    with connection():
        own = QuestionSet.get(QuestionSet.only_for == game).id
        assert site.organiser.call("POST", "games", set_file(own))[0] == 404
        site.smena.games.delete(game)
        assert not Question.select().where(Question.question_set == own).exists()


def test_a_game_draws_a_different_part_of_a_large_set_each_time(site):
    large = add_set(2000)
    with connection():
        first, second = ({question.text for question in question_sets.draw(large)} for _ in range(2))
    assert len(first) == len(second) == question_sets.MOST_DRAWN
    assert first != second


def test_the_built_in_sets_are_sound_and_are_added_only_once(site):
    with connection():
        sets = list(QuestionSet.select().where(QuestionSet.open_to_players))
        assert Counter(row.language for row in sets) == {"ru": 5, "en": 2, "uk": 2}
        for row in sets:
            drawn = question_sets.draw(row.id)
            assert len({question.text for question in drawn}) == len(drawn) >= 40
            assert list(quiz.numbered_faults(drawn)) == []
            assert all(len({answer.text for answer in question.answers}) == 4 for question in drawn)
        sets[0].delete_instance()
    site.restart()
    assert len(site.organiser.ok("GET", "question-sets")["question_sets"]) == 8
