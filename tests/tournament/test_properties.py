"""Random results, no-shows, disqualifications and corrections, in every format."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios.tournament.commands import Confirm, Correct, Disqualify, NoShow, Reinstate, Report
from tests.support.table import MODERATOR
from tests.tournament.cups import OPEN, Cup

MOVES = ["confirm"] * 5 + ["report", "report", "wait", "no_show", "correct", "correct", "disqualify", "reinstate"]


def results(cup):
    """The matches that someone has played or ruled on."""
    return {
        match["id"]: match
        for match in cup.matches()
        if match["state"] in ("reported", "disputed", "confirmed") and match["walkover"] != "disqualified"
    }


def correct(cup, rng):
    before = results(cup)
    if not (confirmed := [match for match in before.values() if match["state"] == "confirmed"]):
        return
    match = rng.choice(confirmed)
    winner = rng.choice([*match["sides"], None])
    void = cup.refused(MODERATOR, Correct(match=match["id"], winner=winner, reason="Why", void=[0])).details["void"]
    cup.correct(match["id"], winner, void)
    after = results(cup)
    assert after.pop(match["id"])["winner"] == winner
    assert set(void) <= set(before)
    assert after == {key: value for key, value in before.items() if key not in (match["id"], *void)}
    assert not void or winner != match["winner"]


def reinstate(cup, rng):
    if barred := sorted(cup.game.play.disqualified):
        fields = {"entrant": f"p{rng.choice(barred)}", "reason": "Why"}
        void = cup.refused(MODERATOR, Reinstate(**fields, void=[0])).details["void"]
        cup.send(MODERATOR, Reinstate(**fields, void=void))


def able_sides(cup, match):
    return [name for name in match["sides"] if int(name[1:]) not in cup.game.play.disqualified]


def play(cup, move, rng):
    match = rng.choice(cup.open_matches())
    one, other = rng.choice(able_sides(cup, match)), rng.choice(able_sides(cup, match))
    match move:
        case "confirm":
            cup.send(MODERATOR, Confirm(match=match["id"], winner=one))
        case "report":
            cup.send(int(other[1:]), Report(match=match["id"], winner=one))
        case "no_show":
            cup.send(MODERATOR, NoShow(match=match["id"], winner=rng.choice([one, None])))
        case "disqualify":
            cup.send(MODERATOR, Disqualify(entrant=one, reason="Why"))
        case "wait":
            cup.wait(600)


def check(cup, form, mirror):
    ready = cup.open_matches()
    assert cup.finished != bool(ready)
    if form != "round_robin":
        assert set(Counter(side for match in ready for side in match["sides"]).values()) <= {1}
    if form in ("single", "double"):
        decided = [match for match in cup.matches(state="confirmed") if match["bracket"] != "third_place"]
        losses = Counter(side for match in decided for side in match["sides"] if side != match["winner"])
        assert max(losses.values(), default=0) <= (2 if form == "double" else 1)
    changes = cup.views.bracket(since=mirror["revision"])
    mirror["matches"] |= {match["id"]: match for match in changes["matches"]}
    mirror["revision"] = changes["revision"]
    assert list(mirror["matches"].values()) == cup.matches()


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
    mirror = {"revision": 0, "matches": {}}
    for move in moves:
        if move in ("correct", "reinstate"):
            (correct if move == "correct" else reinstate)(cup, rng)
        elif not cup.finished:
            play(cup, move, rng)
        check(cup, form, mirror)
    cup.play_out(lambda match: rng.choice(able_sides(cup, match)))

    assert cup.finished
    assert not [match for match in cup.matches() if match["state"] in (*OPEN, "pending")]
    places = list(cup.places.values())
    assert (len(places), places) == (size, sorted(places))
    assert (cup.public["champion"] is not None) == (places.count(1) == 1)
    assert cup.replayed() == cup.game
