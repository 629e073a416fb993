"""Entrants whom staff enter, against the rules alone."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios.contract import Bot, Draft
from scenarios.state import Status
from scenarios.tournament.bots import choose_move
from scenarios.tournament.commands import Confirm, Join, MarkPresent, OpenCheckIn, RemoveEntrant, Report, Withdraw
from scenarios.tournament.entry_commands import Enter, LetEntrantBack, RenameEntrant
from scenarios.tournament.listed import Listed
from tests.support.table import MODERATOR, ORGANISER
from tests.tournament.cups import Cup, named
from tests.tournament.moves import Mirror


def names(cup):
    return [entrant["name"] for entrant in cup.views.entrants()]


def add(*entrants):
    return Enter(entrants=named(*entrants))


def told(cup, account):
    return [notice["key"].rpartition(".")[2] for notice in cup.view(account)["notices"]]


def announce_again(cup, listed):
    cup.set_status(Status.DEVELOP)
    cup.draft = Draft(cup.draft.heading, cup.draft.content.model_copy(update={"listed": listed}))
    cup.set_status(Status.WAITING_ACTIVE)


def test_names_teams_and_those_who_join_play_in_one_bracket():
    cup = Cup(1, listed=[*named("Ёжики"), Listed(name="Совы", accounts=[7, 8]), Listed(accounts=[9])])

    assert [match["sides"] for match in cup.open_matches()] == [["Ёжики", "p1"], ["Совы", "p9"]]
    assert (cup.me(8)["name"], told(cup, 8)) == ("Совы", ["entered"])
    assert cup.send(8, Report(match=2, winner="Совы")) == "reported"
    cup.play_out(lambda match: match["sides"][0])

    assert cup.places == {"Ёжики": 1, "Совы": 2, "p9": 3, "p1": 3}
    assert cup.replayed() == cup.game


@pytest.mark.parametrize(
    ("who", "command", "code"),
    [
        (MODERATOR, add("ежики"), "name_taken"),
        (MODERATOR, add("P1"), "name_taken"),
        (MODERATOR, add("Лисы", "Волки"), "game_full"),
        (MODERATOR, add(), "no_names"),
        (MODERATOR, Enter(entrants=[Listed(name="Лисы", accounts=[1])]), "already_joined"),
        (MODERATOR, RenameEntrant(entrant="Ёжики", name="p1"), "name_taken"),
        (MODERATOR, RenameEntrant(entrant="p1", name="Лисы"), "is_login"),
        (ORGANISER, LetEntrantBack(entrant="p1"), "unknown_entrant"),
        (1, add("Лисы"), "forbidden"),
    ],
)
def test_bad_entries_are_refused_with_their_cause(who, command, code):
    cup = Cup(1, start=False, listed=named("Ёжики"), max_entrants=3)

    assert cup.refused(who, command).code == code


def test_a_pasted_list_leaves_out_repeats_and_says_so():
    cup = Cup(0, start=False, listed=named("Ёжики"))

    assert cup.send(MODERATOR, Enter(entrants=named("ЕЖИКИ", "Совы", "совы"), skips_repeats=True)) == "repeats"
    assert names(cup) == ["Ёжики", "Совы"]


def test_announcing_again_follows_the_draft_and_keeps_those_who_joined():
    cup = Cup(1, start=False, listed=[*named("А"), Listed(name="Б", accounts=[5]), Listed(name="В", accounts=[6])])

    announce_again(cup, [*named("А", "Г"), Listed(name="В", accounts=[6]), Listed(accounts=[1])])

    assert names(cup) == ["А", "p1", "Г", "В"]
    assert (told(cup, 5), told(cup, 6)) == (["entered", "taken_off"], ["entered"])


def test_a_member_leaves_an_entered_team_alone():
    cup = Cup(0, start=False, listed=[Listed(name="Совы", accounts=[1])])

    cup.send(1, Withdraw())

    assert (names(cup), cup.me(1)) == (["Совы"], None)


def test_the_check_in_is_a_roll_call_for_names():
    cup = Cup(0, start=False, check_in=True, listed=named("Пришли", "Не пришли"))
    cup.send(ORGANISER, OpenCheckIn())
    cup.send(MODERATOR, MarkPresent(entrant="Пришли"))
    cup.send(MODERATOR, add("Записались на месте"))

    assert names(cup.start()) == ["Пришли", "Записались на месте"]


def test_a_mended_name_reaches_the_pages_that_hold_its_matches():
    cup = Cup(0, listed=named("Ёжиик", "Совы"))
    revision = cup.views.bracket()["revision"]

    cup.send(MODERATOR, RenameEntrant(entrant="Ёжиик", name="Ёжики"))

    assert [match["sides"] for match in cup.views.bracket(revision)["matches"]] == [["Ёжики", "Совы"]]


def test_a_team_is_kept_out_whole_until_it_is_let_back():
    cup = Cup(0, start=False, team_size=2)
    cup.send(1, Join(team="Грубияны"))
    cup.send(2, Join(invitation=cup.me(1)["invitation"]))
    cup.send(3, Join(team="Совы"))

    cup.send(ORGANISER, RemoveEntrant(entrant="Грубияны", keep_out=True))
    announce_again(cup, [])

    assert cup.refused(1, Join(team="Другие")).code == "kept_out"
    assert cup.refused(2, Join(invitation=cup.me(3)["invitation"])).code == "kept_out"
    assert cup.view(ORGANISER)["staff"]["kept_out"] == ["Грубияны"]
    cup.send(ORGANISER, LetEntrantBack(entrant="Грубияны"))
    cup.send(2, Join(team="Вежливые"))
    assert told(cup, 2) == ["taken_off", "kept_out", "let_back"]


def test_a_bot_that_is_kept_out_does_not_try_to_join():
    cup = Cup(2, start=False)
    cup.send(ORGANISER, RemoveEntrant(entrant="p1", keep_out=True))
    cup.send(ORGANISER, RemoveEntrant(entrant="p2"))
    assert [choose_move(cup.game, Bot(account, str, 1), cup.rng) for account in (1, 2)] == [None, Join()]


def test_a_latecomer_meets_the_lowest_seed_that_has_not_used_its_bye():
    cup = Cup(5)
    numbers = {match["id"]: match["number"] for match in cup.matches() if match["number"]}

    cup.send(MODERATOR, add("Опоздавшие"))

    (late,) = cup.matches(sides=["p3", "Опоздавшие"])
    assert (late["state"], late["number"], told(cup, 3)) == ("ready", 5, ["bye_taken"])
    assert numbers == {key: cup.match(key)["number"] for key in numbers}
    cup.beat("Опоздавшие", "p3")
    cup.send(2, Report(match=cup.matches(sides=["p2", "Опоздавшие"])[0]["id"], winner="p2"))
    cup.send(MODERATOR, add("Ещё одни"))
    assert cup.matches(sides=["p1", "Ещё одни"], state="ready")
    assert not cup.public["takes_latecomers"]
    assert cup.refused(MODERATOR, add("Последние")).code == "already_started"


@pytest.mark.parametrize("form", ["round_robin", "groups", "one_game"])
def test_a_format_with_no_byes_takes_no_latecomer(form):
    cup = Cup(5, format=form)

    assert cup.refused(MODERATOR, add("Поздно")).code == "already_started"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(["single", "double"]), st.integers(3, 13), st.integers(0, 999))
def test_latecomers_void_nothing_and_get_the_bracket_that_a_draw_would_give(form, size, seed):
    rng, cup = Random(seed), Cup(size, format=form, third_place=True)
    page = Mirror()
    while not cup.finished:
        page.check(cup)
        if cup.public["takes_latecomers"] and rng.random() < 0.4:
            played = cup.matches(state="confirmed")
            cup.send(MODERATOR, add(f"Late {len(names(cup))}"))
            assert [(each["sides"], each["winner"]) for each in cup.matches(state="confirmed")] == [
                (each["sides"], each["winner"]) for each in played
            ]
        else:
            match = rng.choice(cup.open_matches())
            cup.send(MODERATOR, Confirm(match=match["id"], winner=rng.choice(match["sides"])))

    numbers = sorted(match["number"] for match in cup.matches() if match["number"])
    assert numbers == [
        match["number"] for match in Cup(len(names(cup)), format=form, third_place=True).matches() if match["number"]
    ]
    assert all(match["number"] for match in cup.matches(state="confirmed"))
    assert sorted(cup.places) == sorted(names(cup))
    assert cup.replayed() == cup.game
