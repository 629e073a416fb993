"""Games that wait together share one commit, and none pays for another's failure."""

from contextlib import closing

import psycopg2
import pytest
from peewee import IntegrityError, OperationalError, fn

import models
from runtime.database.transactions import connection
from runtime.engine import command_queue, journal
from runtime.engine.command_queue import Order
from scenarios.commands import SetStatus
from scenarios.dozor import rules
from scenarios.dozor.commands import EnterCode
from scenarios.state import SERVER, Actor, Role, Status
from tests.dozor.quests import quest_file


@pytest.fixture
def games(site, player):
    return [site.organiser.launch(quest_file()) for _ in range(4)]


@pytest.fixture
def commits(site, games, monkeypatch):
    counted, commit = [], models.db.obj.commit
    monkeypatch.setattr(models.db.obj, "commit", lambda: counted.append(1) or commit())
    return counted


def queued(site, game, code="СОВА17"):
    """A command that has arrived, and whose sender has not had their turn yet."""
    with connection():
        actor = Actor(models.Account.get(login="player1").id, Role.PLAYER)
        point = models.DozorPoint.select(fn.MIN(models.DozorPoint.id)).where(models.DozorPoint.game == game).scalar()
    return site.smena.engine._queues.add(game, Order(actor, EnterCode(point=point or 1, code=code), code, site.now))


def verdicts(site, places):
    """As each sender gets it, in turn."""
    with connection():
        found = [site.smena.engine._commits.settle(place) for place in places]
    return [getattr(each, "outcome", None) or getattr(each, "code", type(each).__name__) for each in found]


def scores_on_disk(site, player, games):
    site.restart()
    return [player.view(game)["me"]["score"] for game in games]


def test_four_games_share_one_commit_and_are_told_only_after_it(site, player, games, commits):
    told = []
    site.smena.engine.listeners.append(lambda change: told.append((change.replica.id, len(commits))))
    assert verdicts(site, [queued(site, game) for game in games]) == ["accepted"] * 4
    assert sorted(told) == [(game, 1) for game in games]
    assert scores_on_disk(site, player, games) == [10] * 4


def test_a_commit_takes_no_more_games_than_its_limit(site, games, commits, monkeypatch):
    monkeypatch.setattr(command_queue, "GAMES_PER_COMMIT", 3)
    assert verdicts(site, [queued(site, game) for game in games]) == ["accepted"] * 4
    assert len(commits) == 2


def test_deadlines_that_fall_together_share_a_commit(site, player, games, commits):
    site.wait(899)
    told = []
    site.smena.engine.listeners.append(lambda _: told.append(len(commits)))
    site.wait(2)
    assert (len(told), len(set(told))) == (4, 1)
    assert [player.view(game)["me"]["step"] for game in games] == [2] * 4


@pytest.mark.parametrize("faulty", range(4))
def test_a_fault_in_one_games_rules_costs_the_others_nothing(site, player, games, monkeypatch, faulty):
    def enter_code(*arguments, real=rules.enter_code):
        if "БЕДА" in repr(arguments[2:]):
            raise ZeroDivisionError
        return real(*arguments)

    monkeypatch.setattr(rules, "enter_code", enter_code)
    places = [queued(site, game, "БЕДА" if game == games[faulty] else "СОВА17") for game in games]
    assert verdicts(site, places) == ["suspended" if number == faulty else "accepted" for number in range(4)]
    del games[faulty]
    assert scores_on_disk(site, player, games) == [10] * 3


def test_a_write_that_fails_in_one_game_fails_only_that_games_commands(site, player, games, monkeypatch):
    def store(change, real=journal.store):
        real(change)
        if change.replica.id == games[2]:
            raise IntegrityError

    with monkeypatch.context() as patch:
        patch.setattr(journal, "store", store)
        places = [queued(site, game) for game in games]
        assert verdicts(site, places) == ["accepted", "accepted", "IntegrityError", "accepted"]
    assert [player.view(game)["me"]["score"] for game in games] == [10, 10, 0, 10]
    assert scores_on_disk(site, player, games) == [10, 10, 0, 10]


@pytest.mark.parametrize(("is_on_disk", "score"), [(False, 0), (True, 10)])
def test_a_failed_commit_fails_every_game_in_it_and_none_is_tried_again(
    site, player, games, monkeypatch, is_on_disk, score
):
    def fail(commit=models.db.obj.commit):
        if is_on_disk:
            commit()
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(models.db.obj, "commit", fail)
        assert verdicts(site, [queued(site, game) for game in games]) == ["OperationalError"] * 4
    assert [player.view(game)["me"]["score"] for game in games] == [score] * 4


def test_a_suspended_game_and_a_missing_one_undo_nobodys_work(site, games, commits):
    with connection():
        models.Game.update(suspended_at=site.now).where(models.Game.id == games[1]).execute()
    places = [queued(site, game) for game in (games[0], games[1], 999, 2**40, games[2])]
    assert verdicts(site, places) == ["accepted", "suspended", "game_not_found", "game_not_found", "accepted"]
    assert len(commits) == 1


def test_a_game_that_is_being_read_does_not_change_under_its_reader(site, player, games):
    with connection(), site.smena.engine.reading(games[0]) as replica:
        seq, waiting = replica.seq, queued(site, games[0])
        assert verdicts(site, [queued(site, games[1])]) == ["accepted"]
        assert (replica.seq, waiting.order.verdict) == (seq, None)
    assert verdicts(site, [waiting]) == ["accepted"]


def test_an_announcement_goes_alone(site, games):
    draft, engine = site.organiser.create(quest_file()), site.smena.engine
    announcing = engine._queues.add(draft, Order(SERVER, SetStatus(status=Status.WAITING_ACTIVE), None, site.now))
    verdicts(site, [queued(site, games[0])])
    later = queued(site, games[1])
    assert announcing.order.verdict is None
    verdicts(site, [announcing])
    assert (site.organiser.view(draft)["status"], later.order.verdict) == ("WAITING_ACTIVE", None)


def test_a_game_that_another_worker_holds_keeps_no_other_waiting(site, games):
    """SQLite has one writer, so there the games share as usual."""
    first, held, last = (queued(site, game) for game in games[:3])
    if url := site.smena.settings.database_url:
        with closing(psycopg2.connect(url)) as worker:
            worker.cursor().execute("SELECT 1 FROM game WHERE id = %s FOR UPDATE", [held.game_id])
            verdicts(site, [first])
            assert (held.order.verdict, last.order.verdict.outcome) == (None, "accepted")
    assert verdicts(site, [first, held, last]) == ["accepted"] * 3
