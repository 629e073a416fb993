"""Any mix of play and corrections keeps the books straight, and judging stays blind to the past."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from scenarios.commands import Pause, Resume
from scenarios.dozor import commands
from scenarios.dozor.play import standings
from scenarios.dozor.quest import Code
from scenarios.refusals import Refusal
from scenarios.state import Status
from tests.dozor.quests import FOX, HEDGEHOG, OWL, THREE_TEAMS, playing, point
from tests.support.table import MODERATOR

LETTERS = "wxyz"

ids, letters = st.integers(1, 3), st.sampled_from(LETTERS)
teams = st.sampled_from([name for name, _ in THREE_TEAMS])
sent_codes = st.tuples(st.sampled_from([HEDGEHOG, OWL, FOX]), letters)


def code(at, letter):
    return f"secret-{at}{letter}"


def accepted(at, letter, old, keep_old):
    return commands.AcceptCode(
        point=at, code=code(at, letter), points=10, instead_of=old and code(at, old), keep_old=keep_old
    )


def edited(at, worths):
    return point(at, *(Code(value=code(at, letter), points=worth) for letter, worth in worths.items()))


fixes = st.builds(accepted, ids, letters, st.none() | letters, st.booleans())
edits = st.builds(edited, ids, st.dictionaries(letters, st.sampled_from([10, 10, 4, -3]), min_size=1))
orders = st.one_of(
    st.builds(commands.AddTime, team=teams, point=ids, seconds=st.integers(1, 200)),
    st.builds(commands.TakeTime, team=teams, point=ids, seconds=st.integers(1, 200)),
    st.builds(commands.SkipPoint, team=teams, point=ids),
    st.builds(commands.WithdrawPoint, point=ids, keep_scores=st.booleans()),
    st.builds(
        lambda team, at, letter: commands.EnterForTeam(team=team, point=at, code=code(at, letter)), teams, ids, letters
    ),
    st.builds(commands.AdjustScore, team=teams, points=st.integers(-5, 5), reason=st.just("because")),
    st.builds(commands.UndoAdjustment, team=teams, adjustment=ids),
    st.builds(Pause, team=st.none() | teams),
    st.builds(Resume, team=st.none() | teams),
)
moves = st.lists(sent_codes, min_size=1, max_size=6) | st.integers(1, 400)
evenings = st.lists(st.tuples(moves, st.one_of(fixes, edits, orders)), min_size=4, max_size=20)
settings = st.fixed_dictionaries(
    {"routes": st.sampled_from(["same", "rotated"]), "advance": st.sampled_from(["when_solved", "on_clock"])}
)


def new_table(chosen):
    points = [point(n, code(n, "w"), code(n, "x"), transit_s=30 * (n == 2)) for n in (1, 2, 3)]
    return playing(*points, teams=THREE_TEAMS, **chosen)


def play(table, move):
    if isinstance(move, int):
        return table.wait(move)
    for who, letter in move:
        table.wait(1)
        with suppress(Refusal):
            at = table.me(who)["point"] or 0
            table.send(who, commands.EnterCode(point=at, code=code(at, letter)))
    return None


def correct(table, correction):
    with suppress(Refusal):
        (table.order if isinstance(correction, commands.Body) else table.publish)(correction)


def positions(table):
    phases = ["waiting", "transit", "round", "done"]
    return [(run.step, phases.index(run.phase)) for run in table.game.play.runs.values()]


@given(settings, evenings)
def test_no_correction_moves_a_team_back(chosen, evening):
    table = new_table(chosen)
    for move, correction in evening:
        play(table, move)
        before = positions(table)
        correct(table, correction)
        if not isinstance(correction, commands.AddTime):  # which may reopen a last round, on purpose
            assert all(new >= old for old, new in zip(before, positions(table), strict=True))


@given(settings, evenings)
def test_a_score_is_the_sum_of_its_parts_and_replay_equals_live(chosen, evening):
    table = new_table(chosen)
    for move, correction in evening:
        play(table, move)
        correct(table, correction)
        for run in table.game.play.runs.values():
            counted = [attempt for attempt in run.attempts if not run.visit_to(attempt.point).void]
            manual = [each.made for each in run.adjustments if not each.undone]
            assert run.score == sum(part.points for part in [*counted, *manual])
            assert run.last_gain_at == max((attempt.at for attempt in counted if attempt.points > 0), default=None)
            scored = [(each.point, each.code) for each in counted if each.points and each.code is not None]
            assert len(scored) == len(set(scored))
        assert "secret" not in json.dumps([table.view(), table.view(MODERATOR)])
    assert table.replayed() == table.game
    for team in (None, *(name for name, _ in THREE_TEAMS)):
        correct(table, Resume(team=team))
    table.wait(100_000)
    assert table.game.status is Status.FINISHED


@given(st.lists(moves, max_size=12), ids)
def test_a_fix_afterwards_gives_the_standings_of_a_quest_that_was_right_all_along(evening, at):
    early, late = (new_table({"advance": "on_clock"}) for _ in range(2))
    fix = accepted(at, "y", "w", keep_old=True)
    early.order(fix)
    for move in evening:
        play(early, move)
        play(late, move)
    late.order(fix)
    assert standings(late.game.play) == standings(early.game.play)


class Unread(list):
    def __iter__(self):
        raise AssertionError("the earlier attempts were read through")


def test_judging_and_views_never_read_through_earlier_attempts_and_views_stop_growing():
    table = playing(point(1, "A", "B"), teams=THREE_TEAMS, wrong_per_minute=10_000)
    for run in table.game.play.runs.values():
        run.attempts, run.visit.attempts, run.wrong_times = Unread(), Unread(), Unread()

    def size_after(guesses):
        for number in guesses:
            for who in (HEDGEHOG, OWL, FOX):
                table.send(who, commands.EnterCode(point=1, code=str(number)))
        return len(json.dumps([table.view(OWL), table.staff()]))

    assert size_after(range(1000, 1100)) == size_after(range(1100, 1900))
    assert table.code(OWL, "A") == "accepted"
