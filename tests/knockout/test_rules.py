import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.commands import Pause, Resume, SetStatus
from scenarios.knockout.commands import Choose, JoinKnockout, OpenJoining
from scenarios.knockout.events import Show
from scenarios.knockout.scenario import Knockout
from scenarios.state import Status
from tests.support.table import ORGANISER, T0, Table

JOIN = JoinKnockout()


def joined(players, seed=0, heading=None, **show):
    table = Table(Knockout(), Show(**show), seed=seed, **heading or {})
    for account in range(1, players + 1):
        table.send(account, JOIN)
    return table


def first_pair(table):
    return table.game.play.pairs[0].players


def choose(table, account, value):
    table.send(account, Choose(round=table.public["round"], value=value))


def test_joining_opens_five_minutes_before_and_closes_five_seconds_before():
    table = Table(Knockout(), Show(), starts_at=T0 + 600_000)
    assert (table.public["phase"], table.public["deadline"]) == ("waiting", T0 + 300_000)
    assert table.refused(1, JOIN).code == "joining_not_open"
    table.wait(300)
    for account in (1, 2, 1):
        table.send(account, JOIN)
    assert (table.me(1)["standing"], table.public["players_left"]) == ("joined", 2)
    table.wait(295)
    assert (table.public["phase"], table.me(1)["pair"], table.refused(3, JOIN).code) == ("drawn", 1, "joining_closed")
    table.wait(5)
    assert (table.game.status, table.public["phase"], table.public["deadline"]) == (
        Status.ACTIVE,
        "hiding",
        table.now + 30_000,
    )


def test_the_organiser_opens_joining_early_and_with_auto_start_off_it_stays_open():
    table = Table(Knockout(), Show(), starts_at=T0 + 600_000, auto_start=False)
    assert table.refused(1, OpenJoining()).status == 403
    table.send(ORGANISER, OpenJoining())
    table.send(1, JOIN)
    table.wait(3600)
    assert table.refused(ORGANISER, SetStatus(status=Status.ACTIVE)).code == "too_few_players"
    table.send(2, JOIN)
    assert table.start().public["phase"] == "hiding"


def test_with_one_player_the_game_is_cancelled_and_says_so():
    table = joined(1, heading={"starts_at": T0 + 60_000})
    table.wait(55)
    assert (table.view()["status"], table.view()["reason"], table.public["phase"]) == (
        "CANCELLED",
        "too_few_players",
        "over",
    )


def test_of_nineteen_the_first_sixteen_play():
    table = joined(19).start()
    assert [table.me(account)["standing"] for account in range(1, 20)] == ["playing"] * 16 + ["left_out"] * 3
    assert table.refused(17, Choose(round=1, value=0)).code == "not_playing"


def test_with_byes_everyone_plays_and_a_bye_is_not_a_lapse():
    table = joined(5, field="byes").start()
    byes = [account for account in range(1, 6) if table.me(account)["opponent"] is None]
    assert len(byes) == 3
    assert table.refused(byes[0], Choose(round=1, value=0)).code == "not_your_turn"
    table.wait(65)
    assert (table.public["players_left"], [table.me(a)["name"] for a in byes]) == (4, [f"p{a}" for a in byes])


@pytest.mark.parametrize(
    ("hidden", "guess", "guesser_wins"), [(0, 0, True), (1, 1, True), (0, 1, False), (1, 0, False)]
)
def test_equal_choices_go_to_the_guesser_and_both_are_shown_at_second_sixty(hidden, guess, guesser_wins):
    table = joined(4).start()
    hider, guesser = first_pair(table)
    choose(table, hider, hidden)
    table.wait(30)
    choose(table, guesser, guess)
    table.wait(29.999)
    assert (table.me(guesser)["opponent"]["choice"], table.me(hider)["opponent"]["choice"]) == (None, None)
    table.wait(0.001)
    winner, loser = (guesser, hider) if guesser_wins else (hider, guesser)
    assert table.me(guesser)["opponent"] == {"name": f"p{hider}", "role": "hider", "choice": hidden}
    assert table.me(winner).items() >= {"standing": "playing", "round": 1, "result": "won", "next_pair": 1}.items()
    assert table.me(loser).items() >= {"standing": "lost", "next_pair": None}.items()
    table.wait(5)
    assert table.me(winner).items() >= {"round": 2, "choice": None, "next_pair": None}.items()


def test_a_choice_is_final_and_only_in_ones_own_half():
    table = joined(2).start()
    hider, guesser = first_pair(table)
    assert table.refused(guesser, Choose(round=1, value=0)).code == "not_your_turn"
    assert table.refused(hider, Choose(round=1, value=2)).status == 400
    assert table.refused(hider, Choose(round=2, value=0)).code == "other_round"
    choose(table, hider, 1)
    assert table.refused(hider, Choose(round=1, value=0)).code == "already_chosen"


def test_whoever_lets_their_time_pass_is_a_bot_for_good_but_may_still_choose():
    table = joined(4).start()
    hider, guesser = first_pair(table)
    table.wait(30)
    assert table.me(hider)["name"] == f"p{hider}_Bot"
    choose(table, guesser, 1 - table.me(hider)["choice"])
    table.wait(35)
    if table.me(hider)["role"] == "guesser":
        table.wait(30)
    choose(table, hider, 1)
    assert (table.me(hider)["name"], table.me(hider)["choice"], table.me(guesser)["name"]) == (
        f"p{hider}_Bot",
        1,
        f"p{guesser}",
    )


def test_a_pause_keeps_the_time_left():
    table = joined(2).start()
    table.wait(10)
    table.send(ORGANISER, Pause())
    table.wait(500)
    table.send(ORGANISER, Resume())
    assert (table.public["phase"], table.public["deadline"] - table.now) == ("hiding", 20_000)


def test_nobody_wins_a_knockout_that_is_ended_early():
    table = joined(4).start()
    table.wait(60)
    table.set_status(Status.FINISHED)
    assert sorted(placing.place for placing in table.scenario.results(table.game)) == [2, 2, 3, 3]


def test_a_draft_keeps_its_entrants_and_a_reset_does_not():
    table = joined(2).set_status(Status.DEVELOP).set_status(Status.WAITING_ACTIVE)
    assert table.me(1)["standing"] == "joined"
    table.start().set_status(Status.WAITING_ACTIVE, reset=True)
    assert (table.me(1), table.public["phase"], table.public["joined"]) == (None, "joining", 0)


def test_a_move_in_a_crowd_touches_only_its_own_player_and_the_public_view_stays_small():
    table = joined(4096).start()
    hider, _ = first_pair(table)
    choose(table, hider, 1)
    touched = table.scenario.audiences(table.game, table.events[-1])
    assert (touched.seats, touched.public, touched.counters, touched.all_seats) == ({hider}, False, False, False)
    assert len(json.dumps(table.public)) < 300


@pytest.mark.parametrize("field", ["power_of_two", "byes"])
def test_every_field_size_ends_with_exactly_one_champion(field):
    for size in range(2, 301):
        table = joined(size, seed=size, field=field).start()
        table.wait(1000)
        standings = [table.me(account)["standing"] for account in range(1, size + 1)]
        playing = size if field == "byes" else 2 ** (size.bit_length() - 1)
        assert (standings.count("champion"), standings.count("lost"), table.game.status) == (
            1,
            playing - 1,
            Status.FINISHED,
        )
        assert sorted(placing.place for placing in table.scenario.results(table.game))[:2] == [1, 2]


@given(st.integers(2, 40), st.integers(), st.sampled_from([0, 1]))
def test_changing_a_hidden_choice_changes_nothing_that_anyone_else_receives(size, seed, side):
    def seen_by_others(value):
        table = joined(size, seed, field="byes").start()
        chooser = first_pair(table)[side]
        table.wait(30 * side)
        choose(table, chooser, value)
        others = [None, ORGANISER, *(account for account in range(1, size + 1) if account != chooser)]
        seen = [[table.view(other) for other in others], table.scenario.audiences(table.game, table.events[-1])]
        table.wait(59.999 - 30 * side)
        seen.append([table.view(other) for other in others])
        assert table.replayed() == table.game
        return seen

    assert seen_by_others(0) == seen_by_others(1)


@pytest.mark.parametrize(("ahead_s", "show"), [(3, {}), (60, {"draw_s": 120}), (20, {"join_s": 20, "draw_s": 20})])
@pytest.mark.parametrize(("players", "status"), [(1, Status.CANCELLED), (2, Status.ACTIVE)])
def test_joining_that_opens_after_the_time_of_the_draw_stays_open_until_the_start(ahead_s, show, players, status):
    table = joined(players, heading={"starts_at": T0 + ahead_s * 1000}, **show)
    table.wait(ahead_s - 1)
    assert (table.public["phase"], table.public["deadline"]) == ("joining", table.now + 1000)
    table.wait(1)
    assert (table.game.status, table.replayed()) == (status, table.game)


def test_no_place_is_taken_during_a_pause():
    table = joined(1)
    table.send(ORGANISER, Pause())
    assert table.refused(2, JOIN).code == "paused"
    table.send(ORGANISER, Resume())
    table.send(2, JOIN)
    assert table.public["joined"] == 2


@pytest.mark.parametrize(
    ("players", "field", "asked"), [(5, "power_of_two", 1), (4, "power_of_two", 0), (5, "byes", 0)]
)
def test_start_asks_first_only_if_it_would_leave_someone_out(players, field, asked):
    table = joined(players, field=field)
    lines = table.scenario.consequences(table.game, Status.ACTIVE, str)
    assert ["first 4 to join" in str(line) for line in lines] == [True] * asked
