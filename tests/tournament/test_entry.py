from dataclasses import replace

import pytest

from scenarios.commands import SetStatus
from scenarios.state import Status
from scenarios.tournament.commands import CheckIn, Join, MarkPresent, OpenCheckIn, RemoveEntrant, Seed, Withdraw
from tests.support.table import MODERATOR, ORGANISER, T0
from tests.tournament.cups import ROOM, Cup


def names(cup):
    return [entrant["name"] for entrant in cup.public["entrants"]]


def test_entrants_join_and_withdraw_until_the_start_up_to_the_limit():
    cup = Cup(2, start=False, max_entrants=2, room_link=ROOM)
    assert cup.refused(3, Join()).code == "game_full"
    assert cup.refused(2, Join()).code == "already_joined"
    cup.send(1, Withdraw())
    cup.send(3, Join())
    assert (names(cup), cup.me(1), cup.me(3)["room_link"]) == (["p2", "p3"], None, ROOM)
    cup.start()
    assert cup.refused(1, Join()).code == cup.refused(2, Withdraw()).code == "already_started"


def test_a_round_robin_takes_32():
    assert Cup(32, start=False, format="round_robin").refused(33, Join()).code == "game_full"


def test_one_entrant_is_too_few():
    cup = Cup(1, start=False, starts_at=T0 + 60_000)
    assert cup.refused(ORGANISER, SetStatus(status=Status.ACTIVE)).code == "too_few_players"
    cup.wait(60)
    assert (cup.game.status, cup.game.reason) == (Status.CANCELLED, "too_few_players")


def test_a_captain_founds_a_team_invites_to_it_and_keeps_its_roster():
    cup = Cup(0, start=False, team_size=2)
    assert cup.refused(1, Join()).code == "team_needed"
    cup.send(1, Join(team="Ёжики"))
    invitation = cup.me(1)["invitation"]
    assert invitation not in str(cup.view(2))
    assert cup.refused(2, Join(team="ёжики")).code == "name_taken"
    assert cup.refused(2, Join(invitation="nope")).code == "unknown_invitation"
    cup.send(2, Join(invitation=invitation.upper()))
    assert cup.me(2)["players"] == ["p1", "p2"]
    assert cup.refused(3, Join(invitation=invitation)).code == "team_full"
    assert cup.refused(2, Withdraw(player="p1")).code == "not_captain"

    cup.send(1, Withdraw(player="p2"))
    assert cup.me(2) is None
    assert cup.refused(2, Join(invitation=invitation)).code == "unknown_invitation"
    cup.send(3, Join(invitation=cup.me(1)["invitation"]))
    cup.send(1, Withdraw())
    assert (names(cup), cup.me(3)) == ([], None)


def test_check_in_opens_half_an_hour_ahead_and_drops_the_absent():
    cup = Cup(4, start=False, check_in=True, starts_at=T0 + 3_600_000)
    assert cup.refused(1, CheckIn()).code == "check_in_closed"
    cup.wait(1800)
    cup.send(1, CheckIn())
    cup.send(MODERATOR, MarkPresent(entrant="p3"))
    cup.send(5, Join())
    cup.wait(1800)
    assert (cup.game.status, names(cup), cup.me(2)) == (Status.ACTIVE, ["p1", "p3", "p5"], None)


def test_a_check_in_that_was_never_opened_drops_nobody():
    assert names(Cup(3, check_in=True)) == ["p1", "p2", "p3"]


def test_a_refused_start_drops_nobody():
    cup = Cup(3, start=False, check_in=True)
    cup.send(ORGANISER, OpenCheckIn())
    cup.send(1, CheckIn())
    assert cup.refused(ORGANISER, SetStatus(status=Status.ACTIVE)).code == "too_few_players"


def test_the_host_seeds_by_hand_and_strikes_off():
    cup = Cup(5, start=False, seeding="manual", host=50)
    assert cup.refused(4, Seed(entrant="p4", seed=1)).code == "forbidden"
    cup.send(50, Seed(entrant="p4", seed=1))
    cup.send(50, RemoveEntrant(entrant="p5"))
    assert [match["sides"] for match in cup.start().matches(round=1)] == [["p4", "p3"], ["p1", "p2"]]


def test_random_seeding_follows_the_generator():
    draws = [tuple(names(Cup(8, seeding="random", seed=seed))) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize("via", [Status.DEVELOP, Status.WAITING_ACTIVE])
def test_a_reset_keeps_the_entrants_and_forgets_the_bracket(via):
    cup = Cup(3).play_out().set_status(via, reset=True).set_status(Status.WAITING_ACTIVE)
    assert (names(cup), cup.matches()) == (["p1", "p2", "p3"], [])
    assert cup.start().play_out(lambda match: match["sides"][1]).public["champion"] == "p3"
    assert cup.replayed() == cup.game


def announce_again(cup, **changes):
    cup.set_status(Status.DEVELOP)
    cup.draft = replace(cup.draft, content=cup.draft.content.model_copy(update=changes))
    return SetStatus(status=Status.WAITING_ACTIVE)


def test_check_ins_outlive_a_draft():
    cup = Cup(3, start=False, check_in=True)
    cup.send(ORGANISER, OpenCheckIn())
    for player in (1, 2):
        cup.send(player, CheckIn())
    cup.send(ORGANISER, announce_again(cup, best_of=3))
    assert (cup.public["check_in_open"], cup.me(1)["checked_in"]) == (True, True)
    assert (names(cup.start()), cup.replayed()) == (["p1", "p2"], cup.game)


def test_a_team_size_that_does_not_fit_those_who_have_joined_is_refused():
    solo = Cup(2, start=False)
    assert solo.refused(ORGANISER, announce_again(solo, team_size=2)).code == "team_size_misfit"
    cup = Cup(0, start=False, team_size=5)
    cup.send(1, Join(team="Owls"))
    assert "at least 2" in str(cup.refused(ORGANISER, announce_again(cup, team_size=1)).text)
    cup.send(ORGANISER, announce_again(cup, team_size=4))
    for player in (2, 3):
        cup.send(player, Join(invitation=cup.me(1)["invitation"]))
    assert "at least 3" in str(cup.refused(ORGANISER, announce_again(cup, team_size=2)).text)
    cup.send(ORGANISER, announce_again(cup, team_size=3))
