"""The simulator can fail: each test plants one bug in the server, and the right check must find it."""

from itertools import count

import pytest

from player.dozor.camp_sockets import CampSockets
from runtime.engine import results
from runtime.engine.commits import Commits
from runtime.engine.engine import Engine
from runtime.engine.journal import Receipt, Replica
from runtime.engine.replicas import Replicas
from runtime.games import Games
from runtime.sockets import broadcast
from runtime.web.errors import as_refusal
from scenarios import lifecycle
from scenarios.boom import views as boom_views
from scenarios.contract import Audiences
from scenarios.dozor.scenario import Dozor
from scenarios.duel.scenario import Duel
from scenarios.judged import views as judged_views
from scenarios.knockout import views as knockout_views
from scenarios.knockout.scenario import Knockout
from tests.simulator.promises import Promise
from tests.simulator.stage import Injected

SEEDS = range(40)
NEVER_THE_SAME = count()
PLANTED = []


def plant(owner, name, *caught_as):
    """The decorated function replaces `owner.name`, and gets the real one first."""

    def register(bug):
        PLANTED.append(pytest.param(owner, name, bug, caught_as, id=bug.__name__))

    return register


@plant(Games, "submit", Promise.COMMANDS)
def replies_without_waiting_for_the_commit(real, *arguments):
    try:
        return real(*arguments)
    except Exception as error:
        if as_refusal(error).code != "try_again":
            raise
        return Receipt(1, None)


@plant(Replica, "unseen", Promise.COMMANDS)
def forgets_command_ids_in_a_restart(real, *arguments):
    return [record._replace(command_id=None) for record in real(*arguments)]


# CLOCKS: a deadline that fired only in memory is never fired on disk.
@plant(Replicas, "drop", Promise.REPLAY, Promise.VIEWS, Promise.COMMANDS, Promise.CLOCKS)
def keeps_its_state_after_a_failed_commit(real, *arguments):
    pass


@plant(Commits, "_commit", Promise.COMMANDS)
def fails_only_the_first_game_of_a_shared_commit(real, *arguments):
    shares = real(*arguments)
    for share in shares[1:]:
        share.verdicts = [Receipt(1, None) if isinstance(each, Injected) else each for each in share.verdicts]
    return shares


@plant(Dozor, "evolve", Promise.REPLAY)
def evolves_differently_on_replay(real, scenario, game, event):
    real(scenario, game, event)
    for run in game.play.runs.values():
        run.wrong_times.insert(0, next(NEVER_THE_SAME))


@plant(results, "store", Promise.REPLAY)
def writes_no_results(real, *arguments):
    pass


@plant(results, "insert_rows", Promise.REPLAY)
def stores_no_place_for_a_side_without_accounts(real, table, rows):
    """On a quiz's shared device the seats count from 0, which is no account's id."""
    real(table, [row for row in rows if not (table.startswith("side") and row[1] == 0)])


@plant(Dozor, "public_view", Promise.SECRETS)
def shows_a_hint_to_the_public(real, scenario, game, lens):
    return real(scenario, game, lens) | {"first": game.play.quest.points[0].point_hint.text}


@plant(knockout_views, "_side", Promise.SECRETS)
def shows_the_hidden_digit(real, play, pair, account, lens):
    guessing = play.phase == "guessing" and pair.winner is None
    return real(play, pair, account, lens) | {"hidden": pair.choices.get(pair.hider) if guessing else None}


@plant(boom_views, "_question", Promise.SECRETS)
def hints_at_the_right_answer(real, play):
    return real(play) | {"easy": play.shown(play.card).answers[0].correct}


@plant(judged_views, "_sheet", Promise.SECRETS)
def shows_a_judge_the_task_of_another_station(real, play, judge):
    return real(play, judge) | {"tasks": [station.task for station in play.contest.stations]}


@plant(Dozor, "while_frozen", Promise.SECRETS)
def shows_frozen_standings(real, *arguments):
    return {}


@plant(CampSockets, "_send", Promise.SECRETS)
def tells_every_team_on_the_camp_protocol(real, sockets, _sids, *message):
    real(sockets, list(sockets._listeners), *message)


@plant(broadcast, "_room", Promise.SECRETS, Promise.VIEWS)
def sends_a_me_view_to_the_wrong_room(real, game, audience):
    return real(game, audience // 2 if isinstance(audience, int) else audience)


@plant(Knockout, "audiences", Promise.VIEWS)
def forgets_to_tell_the_players(real, *arguments):
    return Audiences(public=True, staff=True)


@plant(broadcast.Broadcaster, "catch_up", Promise.VIEWS)
def ignores_what_another_worker_did(real, *arguments):
    pass


@plant(Engine, "wake", Promise.CLOCKS)
def sleeps_through_deadlines(real, *arguments):
    pass


@plant(lifecycle, "_return_time", Promise.CLOCKS)
def keeps_the_time_lost_in_an_outage(real, *arguments):
    return []


@plant(Duel, "next_deadline", Promise.ENDINGS)
def has_a_deadline_that_never_comes(real, *arguments):
    return None


@plant(Duel, "at_deadline", Promise.ERRORS)
def raises_in_the_rules(real, *arguments):
    raise KeyError


@pytest.mark.parametrize(("owner", "name", "bug", "caught_as"), PLANTED)
def test_it_catches_a_server_that(play, monkeypatch, owner, name, bug, caught_as):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments, **named: bug(real, *arguments, *named.values()))
    caught = next((outcome for outcome in map(play, SEEDS) if outcome.broken), None)
    assert caught, "no seed found it"
    assert caught.broken in caught_as, caught.report
    assert f"--seed {caught.seed}" in caught.report
