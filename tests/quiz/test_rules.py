"""The pace of the show, answers, judging, who plays, and edits."""

import json
from dataclasses import replace

import pytest

from scenarios.commands import FreezeStandings, Pause, RevealStandings, SetStatus
from scenarios.quiz.commands import (
    AnswerQuestion,
    AskQuestion,
    CloseQuestion,
    JoinAsGuest,
    JoinQuiz,
    JudgeAnswer,
    MarkPaper,
    NextStep,
    PublishQuiz,
    RemoveGuest,
    RenameGuest,
    SetAutoplay,
    ShowAnswer,
    ShowTable,
    UpdateTeams,
    WithdrawQuestion,
)
from scenarios.quiz.content import Team
from scenarios.quiz.scenario import HallQuiz
from scenarios.state import Actor, Role, Status
from tests.quiz.quizzes import BEAVER, BIRDS, FOXES, HEDGEHOGS, LAKE, OWLS, PIANO, ROUNDS, TEAMS, Hall, content
from tests.support.table import MODERATOR, ORGANISER, Table, as_actor, login


def steps_of(hall):
    steps = []
    while step := hall.staff["next"]:
        steps.append(f"{step['does']}{step['question'] or ''}")
        hall.press()
    return " ".join(steps)


def notices(hall, account):
    return [notice["text"] for notice in hall.view(account)["notices"]]


def edit(hall, rounds=ROUNDS, **settings):
    hall.draft = replace(hall.draft, content=content(rounds, **settings))


@pytest.mark.parametrize(
    ("settings", "steps"),
    [
        ({}, "round A1 reveal1 A2 reveal2 table round A3 reveal3 A4 reveal4 podium"),
        ({"reveal": "round"}, "round A1 A2 reveal1 reveal2 table round A3 A4 reveal3 reveal4 podium"),
        ({"scoring": "speed"}, "round A1 reveal1 table A2 reveal2 table round A3 reveal3 table A4 reveal4 podium"),
    ],
)
def test_one_button_leads_the_whole_show(settings, steps):
    hall = Hall(**settings).start()
    assert (hall.public["phase"], hall.public["question"]) == ("lobby", None)
    for number in "1234":
        steps = steps.replace(f"A{number}", f"show{number} start{number} close{number}")
    assert steps_of(hall) == steps
    assert (hall.game.status, hall.public["phase"]) == (Status.FINISHED, "podium")


def test_a_single_round_with_no_title_has_no_card():
    assert steps_of(Hall([{"questions": [BEAVER]}]).start()) == "show1 start1 close1 reveal1 podium"


def test_a_second_tap_does_nothing_and_nor_does_one_that_the_clock_overtook():
    hall = Hall().start()
    for _ in range(2):
        hall.host(NextStep(step=0))
    assert hall.public["phase"] == "round"
    hall.ask(1)
    to_close = NextStep(step=hall.public["step"])
    hall.wait(20)
    hall.host(to_close)
    assert (hall.public["phase"], hall.public["reveal"]) == ("closed", None)


def test_questions_go_in_order_one_at_a_time():
    hall = Hall()
    assert hall.refused(ORGANISER, AskQuestion(question=1)).code == "not_started"
    hall.start()
    assert hall.refused(ORGANISER, AskQuestion(question=2)).code == "out_of_order"
    assert hall.refused(ORGANISER, AskQuestion(question=5)).code == "unknown_question"
    assert hall.refused(ORGANISER, ShowAnswer(question=1)).code == "not_asked"
    assert hall.refused(MODERATOR, AskQuestion(question=1)).code == "forbidden"
    hall.ask(1)
    hall.wait(5)
    hall.ask(1)
    assert hall.public["deadline"] - hall.now == 15_000
    for early in (AskQuestion(question=2), ShowTable()):
        assert hall.refused(ORGANISER, early).code == "question_open"
    hall.close()
    assert hall.refused(ORGANISER, AskQuestion(question=1)).code == "already_asked"
    hall.ask(2)
    hall.host(CloseQuestion(question=1))
    assert hall.public["phase"] == "open"
    assert hall.refused(ORGANISER, ShowAnswer(question=1)).code == "question_open"


def test_it_runs_by_itself_until_the_host_takes_over():
    hall = Hall([{"questions": [BEAVER, PIANO]}], autoplay=True).start()
    for seconds, phase in ((5, "reading"), (4, "open"), (20, "closed"), (2, "answer"), (8, "reading"), (4, "open")):
        hall.wait(seconds - 0.001)
        assert hall.public["phase"] != phase
        hall.wait(0.001)
        assert hall.public["phase"] == phase
    hall.host(SetAutoplay(on=False))
    hall.wait(3600)
    assert hall.public["phase"] == "closed"
    hall.host(SetAutoplay(on=True))
    hall.wait(10)
    assert hall.game.status is Status.FINISHED


def test_one_person_plays_against_bots_with_no_host():
    hall = Hall(teams=[], scoring="speed", autoplay=True, bots=["Винтик", "Шпунтик"]).start()
    hall.wait(3600)
    assert hall.public["phase"] == "lobby"
    hall.send(1, JoinQuiz())
    hall.wait(5 + 4 + 4)
    hall.answer(1, answer=0)
    hall.wait(8)
    assert (hall.public["answered"], hall.public["deadline"]) == (3, None)
    hall.wait(600)
    assert hall.game.status is Status.FINISHED
    assert {team for team, score, _ in hall.table if score} == {"p1", "Винтик", "Шпунтик"}
    assert hall.replayed() == hall.game


def test_a_team_has_one_answer_which_all_its_phones_show_and_may_change():
    hall = Hall().start()
    hall.ask(1)
    assert hall.answer(1, answer=1) is hall.answer(3, answer=0) is None
    assert hall.me(2)["given"]["answer"] == 1
    hall.answer(2, answer=0)
    assert (hall.me(1)["given"]["answer"], hall.public["answered"]) == (0, 2)
    hall.reveal()
    assert hall.public["reveal"]["counts"] == [2, 0]


def test_a_race_takes_the_first_answer_and_closes_when_all_have_answered():
    hall = Hall(scoring="speed").start()
    hall.ask(1)
    hall.answer(1, answer=1)
    assert hall.refused(2, AnswerQuestion(question=1, answer=0)).code == "already_answered"
    hall.answer(3, answer=0)
    assert hall.public["phase"] == "open"  # the team on paper is still writing
    hall.host(MarkPaper(question=1, team=FOXES, right=False))
    assert hall.public["phase"] == "closed"


def test_an_answer_out_of_time_is_refused_with_the_reason():
    hall, answer = Hall().start(), AnswerQuestion(question=1, answer=0)
    assert hall.refused(1, answer).code == hall.refused(1, AnswerQuestion(question=2, value=1)).code == "not_asked"
    hall.press()
    hall.press()
    assert hall.refused(1, answer).code == "not_open"
    hall.press()
    assert hall.refused(7, answer).code == "not_playing"
    hall.wait(20)
    assert str(hall.refused(1, answer).text) == "Question 1 had closed, so this answer was not counted."
    hall.ask(2)
    assert hall.refused(1, answer).code == "question_closed"


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        (BEAVER, {}),
        (BEAVER, {"answer": 2}),
        (BEAVER, {"answer": -1}),
        (BEAVER, {"answers": [0]}),
        (BEAVER, {"answer": 0, "text": "Бобр"}),
        (BIRDS, {"answers": []}),
        (BIRDS, {"answers": [0, 3]}),
        (PIANO, {"text": "88"}),
    ],
)
def test_an_answer_of_the_wrong_shape_is_refused(question, fields):
    hall = Hall([{"questions": [question]}]).start()
    hall.ask(1)
    assert hall.refused(1, AnswerQuestion(question=1, **fields)).code == "bad_answer"


def typed_hall(*texts):
    hall = Hall([{"questions": [LAKE]}], teams=[], guests=True).start()
    hall.ask(1)
    for account, text in enumerate(texts, start=1):
        hall.send(account, JoinQuiz())
        hall.answer(account, text=text)
    return hall


def groups(hall):
    return [(each["text"], each["sides"], each["right"], each["near"]) for each in hall.staff["questions"][0]["groups"]]


def test_judging_groups_equal_answers_with_the_near_misses_first():
    hall = typed_hall("Байкал", "Каспий", "каспий!", "Ладога", "Бойкал", "озеро Байкал", "БАЙКАЛ")
    assert groups(hall) == [
        ("Бойкал", 1, None, True),
        ("озеро Байкал", 1, None, True),
        ("Каспий", 2, None, False),
        ("Байкал", 2, True, False),
        ("Ладога", 1, False, False),
    ]
    assert "p1" not in json.dumps(hall.staff["questions"])
    hall.close()
    hall.send(MODERATOR, JudgeAnswer(question=1, text="КАСПИЙ", right=True))
    assert hall.staff["next"]["unjudged"] == 2
    hall.reveal()
    assert [team for team, score, _ in hall.table if score] == ["p1", "p2", "p3", "p7"]
    assert notices(hall, 2) == []


def test_a_ruling_waits_for_its_answer_and_a_changed_answer_leaves_no_group():
    hall = typed_hall("раз")
    hall.host(JudgeAnswer(question=1, text="три", right=True))
    for text in ("два", "Три"):
        hall.answer(1, text=text)
    assert groups(hall) == [("Три", 1, True, False)]
    assert len(hall.game.play.questions[0].groups) == 1


def test_an_appeal_after_the_finish_changes_the_places_and_tells_the_side():
    hall = typed_hall("Байкал", "Бойкал").set_status(Status.FINISHED)
    hall.send(MODERATOR, JudgeAnswer(question=1, text="Бойкал", right=True))
    hall.send(MODERATOR, JudgeAnswer(question=1, text="Байкал", right=False))
    assert (hall.game.status, hall.table) == (Status.FINISHED, [("p2", 2, 1), ("p1", 0, 2)])
    assert notices(hall, 2) == ["Your answer to question 1 now counts as right."]
    assert notices(hall, 1) == ["Your answer to question 1 no longer counts as right."]


def test_who_may_judge_what():
    hall, ruling = Hall().start(), JudgeAnswer(question=1, text="Бобр", right=True)
    assert hall.refused(MODERATOR, ruling).code == "not_asked"
    hall.ask(1)
    assert hall.refused(MODERATOR, ruling).code == "not_typed"
    assert hall.refused(Actor(1, Role.MODERATOR), MarkPaper(question=1, team=HEDGEHOGS, right=True)).code == "forbidden"
    seen = json.dumps(hall.view(MODERATOR), ensure_ascii=False)
    assert "Плотина" in seen
    assert not any(word in seen for word in ("озеро", "Байкал", "Финал"))


def test_a_withdrawn_question_counts_for_nobody_until_it_is_brought_back():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}})
    hall.host(WithdrawQuestion(question=1))
    assert (hall.me(1)["score"], hall.me(1)["verdict"]["points"]) == (0, 0)
    assert notices(hall, 2) == ["Question 1 was withdrawn. It counts for nobody."]
    hall.set_status(Status.FINISHED).host(WithdrawQuestion(question=1, withdrawn=False))
    assert hall.table[0] == (HEDGEHOGS, 1, 1)


def test_the_show_skips_a_withdrawn_question():
    hall = Hall([{"questions": [BEAVER, LAKE, PIANO]}]).start()
    hall.ask(1)
    hall.host(WithdrawQuestion(question=1))
    hall.host(WithdrawQuestion(question=2))
    assert hall.refused(ORGANISER, AskQuestion(question=2)).code == "question_withdrawn"
    assert steps_of(hall) == "show3 start3 close3 reveal3 podium"
    assert "озеро" not in json.dumps(hall.view(1), ensure_ascii=False)


def test_finishing_early_says_what_it_drops_and_counts_what_was_answered():
    hall = Hall().start()
    hall.ask(1)
    hall.answer(1, answer=0)
    assert list(map(str, hall.scenario.consequences(hall.game, Status.FINISHED, login))) == [
        "Questions that will not be asked: 3.",
        "Questions that will count though their answers were not shown: 1.",
    ]
    assert hall.set_status(Status.FINISHED).table[0] == (HEDGEHOGS, 1, 1)


def test_a_cancelled_quiz_reveals_nothing():
    hall = Hall().start()
    hall.ask(1)
    hall.answer(1, answer=0)
    hall.set_status(Status.CANCELLED)
    assert (hall.me(1)["score"], hall.public["reveal"]) == (0, None)


def test_the_table_says_where_each_side_stood_in_the_last_one():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}})
    hall.host(ShowTable())
    hall.play(2, {3: {"text": "Байкал"}})
    hall.press()
    assert hall.table == [(OWLS, 2, 1), (HEDGEHOGS, 1, 2), (FOXES, 0, 3)]
    assert [tuple(line.values()) for line in hall.public["earlier"]] == [(0, 2), (1, 1), (0, 2)]


def test_a_freeze_keeps_the_table_and_the_places_back():
    hall = Hall(teams=[], guests=True).start()
    for account in (1, 2):
        hall.send(account, JoinQuiz())
    hall.play(1, {1: {"answer": 0}})
    hall.host(FreezeStandings())
    hall.play(2, {2: {"text": "Байкал"}})
    assert hall.table == [("p1", 1, 1), ("p2", 0, 2)]
    assert (hall.me(2)["score"], hall.me(2)["place"], hall.staff["next"]["does"]) == (2, None, "round")
    hall.set_status(Status.FINISHED)
    assert (hall.table, hall.public["earlier"]) == ([], [])
    hall.host(RevealStandings())
    assert (hall.table[0], hall.me(2)["place"]) == (("p2", 2, 1), 1)


def test_media_can_be_fetched_only_once_it_is_shown():
    pictured = BEAVER | {"image": "dam.jpg", "comment_image": "beaver.jpg"}
    hall = Hall([{"questions": [pictured, LAKE | {"sound": "waves.mp3"}]}]).start()

    def files(who):
        return set(hall.scenario.media(hall.game, as_actor(who)))

    assert files(1) == files(MODERATOR) == set()
    hall.ask(1)
    assert (files(1), files(MODERATOR)) == ({"dam.jpg"}, {"dam.jpg", "beaver.jpg"})
    assert "beaver" not in json.dumps(hall.view(1))
    hall.reveal()
    assert files(1) == {"dam.jpg", "beaver.jpg"}


def test_a_quiz_needs_a_question_and_a_side():
    empty = Table(HallQuiz(), content([{"questions": []}]), announce=False)
    refusal = empty.refused(ORGANISER, SetStatus(status=Status.WAITING_ACTIVE))
    assert list(map(str, refusal.problems)) == ["Add at least one question."]
    assert Hall(teams=[]).refused(ORGANISER, SetStatus(status=Status.ACTIVE)).code == "too_few_players"


def test_a_latecomer_joins_in_a_pause_and_answers_the_open_question():
    hall = Hall(guests=True).start()
    hall.play(1, {1: {"answer": 0}})
    hall.ask(2)
    hall.send(7, JoinAsGuest(name="Вера"))
    assert (hall.me(7)["team"], hall.me(7)["place"]) == ("Вера", 2)
    hall.answer(7, text="Байкал")
    hall.host(Pause())
    hall.send(8, JoinQuiz())
    hall.reveal()
    assert hall.table == [("Вера", 2, 1), (HEDGEHOGS, 1, 2), (OWLS, 0, 3), (FOXES, 0, 3), ("p8", 0, 3)]


def test_guests_need_leave_room_and_a_free_name():
    assert Hall().refused(7, JoinAsGuest(name="Вера")).code == "no_guests"
    assert Hall().refused(7, JoinQuiz()).code == "teams_only"
    hall = Hall(guests=True, most_guests=2)
    hall.send(7, JoinAsGuest(name="Вера П"))
    for name in ("вера  п", "СОВЫ"):
        assert hall.refused(8, JoinAsGuest(name=name)).code == "name_taken"
    hall.send(8, JoinAsGuest(name="Олег"))
    assert hall.refused(9, JoinAsGuest(name="Ян")).code == "too_many_guests"
    assert (hall.public["takes_guests"], hall.public["newcomers"]) == (False, ["Олег", "Вера П"])


def test_the_host_renames_a_guest_or_removes_them_for_good():
    hall = Hall([{"questions": [PIANO]}], guests=True).start()
    hall.send(7, JoinAsGuest(name="Грубиян"))
    hall.play(1, {7: {"value": 88}, 1: {"value": 1}})
    assert hall.refused(ORGANISER, RenameGuest(team="Грубиян", name=OWLS)).code == "name_taken"
    assert hall.refused(ORGANISER, RemoveGuest(team=OWLS)).code == "unknown_guest"
    hall.host(RenameGuest(team="Грубиян", name="Гриша"))
    assert (hall.table[0], notices(hall, 7)) == (("Гриша", 1, 1), ["You now play as “Гриша”."])
    hall.host(RemoveGuest(team="Гриша"))
    assert hall.table == [(HEDGEHOGS, 1, 1), (OWLS, 0, 2), (FOXES, 0, 2)]
    assert (hall.me(7), notices(hall, 7)[-1]) == (None, "You were removed from this quiz.")
    assert hall.refused(7, JoinQuiz()).code == "removed"


def test_a_reset_keeps_the_sides_and_drops_the_scores():
    hall = Hall(guests=True).start()
    hall.send(7, JoinAsGuest(name="Вера"))
    hall.play(1, {7: {"answer": 0}})
    hall.set_status(Status.WAITING_ACTIVE, reset=True).start()
    assert (hall.me(7)["team"], hall.me(7)["score"], hall.public["phase"]) == ("Вера", 0, "lobby")


def test_teams_follow_their_edits():
    hall = Hall(guests=True).start()
    hall.send(7, JoinQuiz())
    hall.play(1, {3: {"answer": 0}})
    hall.host(UpdateTeams(teams=[Team(id=2, name="Филины", players=[7]), TEAMS[2]]))
    assert hall.table == [("Филины", 1, 1), (FOXES, 0, 2)]
    assert (hall.me(7)["team"], hall.me(3), hall.me(1)) == ("Филины", None, None)


def test_edits_reach_only_the_questions_to_come():
    hall = Hall().start()
    hall.play(1, {1: {"answer": 0}})
    hall.host(WithdrawQuestion(question=3))
    mended = [BEAVER | {"text": "Другой", "points": 9}, BIRDS | {"id": 9}, LAKE | {"id": 2, "accept": ["Танганьика"]}]
    edit(hall, [{"questions": mended}, {"questions": []}, {"questions": [PIANO | {"id": 3}]}])
    hall.host(PublishQuiz())
    assert (hall.public["question"]["text"], hall.me(1)["score"], hall.public["rounds"]) == (BEAVER["text"], 1, 2)
    assert [(line["key"], line["withdrawn"]) for line in hall.staff["questions"]] == [
        ("Бобр", False),
        ("Страус; Пингвин", False),
        ("Танганьика", False),
        ("88", True),
    ]
    assert hall.replayed() == hall.game


def test_an_edit_that_would_disturb_the_past_is_refused():
    hall = Hall().start()
    hall.play(1)
    for rounds, settings, code in (
        ([{"questions": [LAKE | {"id": 2}, BEAVER | {"id": 1}]}], {}, "already_asked"),
        (ROUNDS, {"scoring": "speed"}, "already_asked"),
        ([{"questions": [BEAVER, LAKE | {"accept": []}]}], {}, "not_ready"),
    ):
        edit(hall, rounds, **settings)
        assert hall.refused(ORGANISER, PublishQuiz()).code == code
