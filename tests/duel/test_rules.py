import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.duel.commands import Guess, Leave
from scenarios.duel.events import Pairing
from scenarios.duel.scenario import Duel
from scenarios.state import Status
from tests.support.table import ORGANISER, Table

guesses = st.none() | st.integers(1, 20)


class AlwaysTen:
    def randint(self, *_):
        return 10


def duel(seed=None, players=(1, 2)):
    table = Table(Duel(), Pairing(players=players, turn_s=20), seed=seed)
    if seed is None:
        table.rng = AlwaysTen()
    return table.start()


def play_turn(table, *values):
    turn = table.me(1)["turn"]
    for account, value in enumerate(values, start=1):
        if value is not None:
            table.send(account, Guess(turn=turn, value=value))
    if None in values:
        table.wait(20)


@pytest.mark.parametrize(
    ("mine", "theirs", "results"),
    [
        (9, 12, ["won", "lost"]),
        (1, 10, ["lost", "won"]),
        (8, 12, ["draw", "draw"]),
        (20, None, ["won", "lost"]),
        (None, None, ["lost", "lost"]),
    ],
)
def test_a_turn(mine, theirs, results):
    table = duel()
    play_turn(table, mine, theirs)
    assert table.me(1)["history"] == [{"turn": 1, "number": 10, "mine": mine, "theirs": theirs, "result": results[0]}]
    assert table.me(2)["history"][0]["result"] == results[1]
    assert (table.me(2)["turn"], table.me(2)["deadline"]) == (2, table.now + 20_000)


def test_all_five_turns_are_played_and_more_turns_win():
    table = duel()
    for _ in range(4):
        play_turn(table, 10, 1)
    assert (table.game.status, table.me(1)["result"]) == (Status.ACTIVE, None)
    play_turn(table, 1, 10)
    assert [table.me(account)["result"] for account in (1, 2)] == ["won", "lost"]


def test_a_bad_late_or_second_guess_does_not_use_up_the_turn():
    table = duel()
    play_turn(table, 1, 1)
    assert [table.refused(1, Guess(turn=2, value=value)).status for value in (0, 21)] == [400, 400]
    assert table.refused(1, Guess(turn=1, value=5)).code == "other_turn"
    assert table.refused(3, Guess(turn=2, value=5)).code == "not_playing"
    table.send(1, Guess(turn=2, value=5))
    assert table.refused(1, Guess(turn=2, value=6)).code == "already_guessed"
    assert [table.me(account)["waiting_for"] for account in (1, 2)] == ["opponent", "me"]


def test_leaving_loses_even_from_ahead():
    table = duel()
    play_turn(table, 10, 1)
    table.send(1, Leave())
    assert [(table.me(a)["result"], table.me(a)["left"]) for a in (1, 2)] == [("lost", "me"), ("won", "opponent")]
    assert table.refused(2, Leave()).code == "game_over"


def test_a_practice_bot_never_keeps_its_opponent_waiting():
    table = duel(seed=1, players=(1, -1))
    for _ in range(5):
        play_turn(table, 7)
    assert (table.me(1)["opponent"], table.game.status) == ("Bot 1", Status.FINISHED)


@given(st.integers(), st.lists(st.tuples(guesses, guesses), min_size=5, max_size=5))
def test_every_duel_ends_with_matching_results_and_replays(seed, turns):
    table = duel(seed)
    for turn in turns:
        play_turn(table, *turn)
    wins = [sum(turn["result"] == "won" for turn in table.me(account)["history"]) for account in (1, 2)]
    expected = ["draw", "draw"] if wins[0] == wins[1] else ["won", "lost"] if wins[0] > wins[1] else ["lost", "won"]
    assert [table.me(account)["result"] for account in (1, 2)] == expected
    assert table.replayed() == table.game


@given(st.integers(), st.integers(1, 20), st.integers(1, 20))
def test_changing_a_hidden_guess_changes_nothing_that_anyone_else_receives(seed, one, other):
    def seen_by_others(value):
        table = duel(seed)
        table.send(1, Guess(turn=1, value=value))
        return [table.view(who) for who in (2, None, ORGANISER)], table.scenario.audiences(table.game, table.events[-1])

    assert seen_by_others(one) == seen_by_others(other)
