"""Random results, no-shows, disqualifications and corrections, in every format."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournament.cups import Cup
from tests.tournament.moves import MOVES, Mirror, finish, make


def check(cup, form, mirror):
    ready = cup.open_matches()
    assert cup.finished != bool(ready)
    if form != "round_robin":
        assert set(Counter(side for match in ready for side in match["sides"]).values()) <= {1}
    if form in ("single", "double"):
        decided = [match for match in cup.matches(state="confirmed") if match["bracket"] != "third_place"]
        losses = Counter(side for match in decided for side in match["sides"] if side != match["winner"])
        assert max(losses.values(), default=0) <= (2 if form == "double" else 1)
    mirror.check(cup)


@settings(max_examples=200)
@given(
    form=st.sampled_from(["single", "double", "double", "round_robin", "one_game"]),
    size=st.integers(2, 19),
    third_place=st.booleans(),
    moves=st.lists(st.sampled_from(MOVES), min_size=10, max_size=50),
    rng=st.randoms(use_true_random=False),
)
def test_every_bracket_finishes_whatever_happens(form, size, third_place, moves, rng):
    size = min(size, 6) if form == "round_robin" else size
    cup = Cup(size, format=form, third_place=third_place, auto_confirm=True)
    mirror = Mirror()
    for move in moves:
        make(cup, move, rng)
        check(cup, form, mirror)
    finish(cup, rng, size)
