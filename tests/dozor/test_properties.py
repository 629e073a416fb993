import json
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from scenarios.commands import Pause, Resume, ReturnTime, SendMessage
from scenarios.dozor.commands import Arrive, EnterCode
from scenarios.dozor.quest import Code, ExtraHint, Hint
from scenarios.dozor.route import next_deadline
from scenarios.refusals import Refusal
from scenarios.state import SERVER, Status
from tests.dozor.quests import HEDGEHOG, OWL, playing, point
from tests.support.table import MODERATOR, ORGANISER, as_actor

TEAM_OF = {HEDGEHOG: "Ёжики", OWL: "Совы"}
SECRET = re.compile(r"(?:go|find|extra|code|picture|guess|note)-\w+")

players = st.sampled_from(list(TEAM_OF))
steps = st.lists(
    st.one_of(
        st.tuples(st.just("wait"), st.integers(1, 400)),
        st.tuples(st.sampled_from(["a", "b", "trap", "guess", "arrive", "note"]), players),
        st.tuples(st.sampled_from(["pause", "resume"]), st.sampled_from([None, *TEAM_OF.values()])),
        st.tuples(st.just("outage"), st.integers(1, 900)),
    ),
    min_size=10,
    max_size=60,
)
settings = st.fixed_dictionaries(
    {"routes": st.sampled_from(["same", "rotated"]), "advance": st.sampled_from(["when_solved", "on_clock"])}
)


def new_table(chosen):
    points = [
        point(
            n,
            f"code-{n}a",
            f"code-{n}b",
            Code(value=f"code-{n}trap", points=-3),
            transit_s=60 * (n % 2),
            point_hint=Hint(text=f"find-{n}", image=f"picture-{n}"),
            extra_hints=[ExtraHint(after_s=100, text=f"extra-{n}")],
        )
        for n in (1, 2, 3)
    ]
    return playing(*points, early_arrival=True, **chosen)


def take(table, action, argument):
    """Returns any secret that the step itself gave to the player's team."""
    secret = None
    with suppress(Refusal):
        if action == "wait":
            table.wait(argument)
        elif action == "outage":
            table.now += argument * 1000
            table.send(SERVER, ReturnTime(since=table.now - argument * 1000))
        elif action in ("pause", "resume"):
            table.send(ORGANISER, (Pause if action == "pause" else Resume)(team=argument))
        elif action == "note":
            table.send(ORGANISER, SendMessage(text=(secret := f"note-{argument}"), team=TEAM_OF[argument]))
        elif action == "arrive":
            table.send(argument, Arrive(point=table.me(argument)["point"] or 0))
        else:
            at = table.me(argument)["point"] or 0
            secret = f"guess-{argument}" if action == "guess" else f"code-{at}{action}"
            table.send(argument, EnterCode(point=at, code=secret))
    return secret


@given(settings, steps)
def test_replaying_the_journal_gives_the_live_state_and_every_quest_ends(chosen, actions):
    table = new_table(chosen)
    for action in actions:
        take(table, *action)
        assert table.scenario.next_deadline(table.game) == next_deadline(table.game.play)
    assert table.replayed() == table.game
    for team in (None, *TEAM_OF.values()):
        take(table, "resume", team)
    table.wait(100_000)
    assert table.game.status is Status.FINISHED
    assert all(run.score == sum(attempt.points for attempt in run.attempts) for run in table.game.play.runs.values())


@given(settings, steps)
def test_no_view_holds_a_secret_that_its_audience_has_not_earned(chosen, actions):
    table = new_table(chosen)
    given_to = {player: set() for player in TEAM_OF}
    for action, argument in actions:
        if secret := take(table, action, argument):
            given_to[argument].add(secret)
        for outsider in (None, 77, MODERATOR):
            assert not SECRET.findall(json.dumps(table.view(outsider)))
        for player in TEAM_OF:
            me, run = table.me(player), table.game.play.runs[table.game.seating.seat_of[player]]
            earned = {f"go-{me['point']}"}
            if me["phase"] == "round":
                earned |= {f"find-{me['point']}", f"picture-{me['point']}"}
                if me["deadline"] - table.now <= 500_000 or chosen["advance"] == "on_clock":
                    given_to[player].add(f"extra-{me['point']}")
            assert set(SECRET.findall(json.dumps(table.view(player)))) <= earned | given_to[player]
            reached = {f"picture-{v.point.id}" for v in run.visits[: run.step + (me["phase"] != "transit")]}
            assert set(table.scenario.media(table.game, as_actor(player))) <= reached
