"""Long work pauses for the games, and never while they would be waiting for it."""

import threading

import pytest
from flask import render_template_string

from models import Account, Option, db
from runtime import giving_way
from runtime.database.statements import run_sql
from runtime.database.transactions import connection, transaction
from runtime.engine import read_ahead
from runtime.engine.journal import Replica
from runtime.giving_way import give_way
from runtime.server import sharing
from runtime.server.serving import eventlet
from tests.results import week

COUNTING = """
SELECT count(*) FROM (
    WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 5000) SELECT i FROM n
) numbers"""


@pytest.fixture
def chances(site):
    """Gets an item for each chance to pause."""
    seen = []
    giving_way.use_loop(lambda: seen.append(True))
    with connection():
        yield seen
    giving_way.use_loop(None)


@pytest.fixture
def loop(site, monkeypatch):
    """The real sharing, on a clock that only `work` moves."""
    now = [0.0]
    monkeypatch.setattr(sharing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(sharing, "LONGEST_WAIT_IN_LINE_S", 60)
    giving_way.use_loop(sharing.LoopSharing().pause_if_due)

    def work(seconds):
        now[0] += seconds
        give_way()

    yield work
    giving_way.use_loop(None)


def test_each_row_is_a_chance(site, chances):
    site.players(20)
    chances.clear()
    assert len(list(Account.select())) <= len(chances)


def test_each_value_in_a_template_is_a_chance(site, chances):
    source = "{% macro cell(n) %}{{ n }}{% endmacro %}{% for n in range(10) %}{{ cell(n) }}{% endfor %}"
    with site.app.test_request_context():
        assert render_template_string(source) == "0123456789"
    assert len(chances) >= 20


def test_one_long_statement_pauses_on_sqlite(site, chances):
    assert run_sql(COUNTING).fetchone() == (5000,)
    assert len(chances) > (0 if site.settings.on_postgres else 10)


def test_nothing_pauses_in_a_transaction_or_under_a_games_lock(site, chances):
    week.enrol(site.organiser)
    game = week.contest(site.organiser)
    for lock in (transaction(), site.smena.engine.reading(game)):
        with lock:
            chances.clear()
            list(Account.select())
            give_way()
            assert not chances
    give_way()
    assert chances


def test_a_half_read_query_neither_hides_nor_blocks_what_follows_a_pause(site, chances):
    site.players(3)
    rows = iter(Account.select())
    next(rows)

    def write_meanwhile():
        with connection(), transaction():
            Option.create(key="meanwhile", value=1)

    (other := threading.Thread(target=write_meanwhile)).start()
    other.join()
    assert Option.get(key="meanwhile").value == 1
    with transaction():
        Option.create(key="afterwards", value=2)
    assert len(list(rows)) == 3


@pytest.fixture
def finished(site, monkeypatch):
    """A game that is over, and no longer in memory."""
    monkeypatch.setattr(read_ahead, "LONG_JOURNAL", 1)
    week.enrol(site.organiser)
    game = week.played(site.organiser, {"Ёжики": 5, "Совы": 4})
    site.smena.engine.forget()
    return game


def replays_of(site, game, monkeypatch, meanwhile=lambda: None):
    """For each replay that reading the game takes, whether it could give way."""
    replays, unseen = [], Replica.unseen

    def watched(replica, seq):
        replays.append(giving_way.may_give_way())
        yield from unseen(replica, seq)
        if len(replays) == 1:
            meanwhile()

    monkeypatch.setattr(Replica, "unseen", watched)
    assert site.smena.engine.view(game, None)["status"] == "FINISHED"
    return replays


def test_a_long_game_that_is_over_is_replayed_outside_its_lock(site, finished, chances, monkeypatch):
    assert replays_of(site, finished, monkeypatch) == [True]


def test_a_replay_that_an_erasure_overtakes_is_thrown_away(site, finished, chances, monkeypatch):
    assert replays_of(site, finished, monkeypatch, meanwhile=site.smena.engine.forget) == [True, False]


def test_short_work_never_pauses(loop):
    other = eventlet.spawn(lambda: None)
    for _ in range(10):
        loop(sharing.FIRST_SLICE_S / 20)
    assert not other.dead
    other.wait()


def test_time_spent_waiting_is_not_held_against_a_thread(loop):
    loop(0)
    eventlet.sleep(0)
    other = eventlet.spawn(lambda: None)
    loop(60)
    assert not other.dead
    other.wait()


def test_a_bare_transaction_is_not_paused(loop):
    other = eventlet.spawn(lambda: None)
    with connection(), db.atomic():
        loop(0)
        loop(1)
    assert not other.dead
    other.wait()


def test_a_command_of_several_turns_waits_for_one_slice_however_many_work(loop):
    slices = []

    def page(name):
        for _ in range(20):
            loop(0)
            loop(sharing.FIRST_SLICE_S * 1.01)
            slices.append(name)

    pages = [eventlet.spawn(page, name) for name in "abc"]
    while len(slices) < 10:
        eventlet.sleep(0)
    before = len(slices)
    for _ in range(sharing.TURNS_BETWEEN_SLICES - 1):
        eventlet.sleep(0)
    assert len(slices) - before <= 1
    for each in pages:
        each.wait()
    assert set(slices[:6]) == set("abc")
