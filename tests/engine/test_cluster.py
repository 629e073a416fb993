"""Several workers and servers on PostgreSQL and Redis act as one."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2
import pytest
import requests

from runtime.server import DATABASE_SILENCE_S
from runtime.zones import system_clock
from scenarios.lifecycle import OUTAGE_MS, RECONNECT_MS
from tests.dozor.quests import quest_file
from tests.support import programs
from tests.support.server import Server, eventually, run_smena


@pytest.fixture
def own_postgres():
    """Not the shared one, since a test stops it."""
    with programs.started(programs.Postgres) as running:
        yield running


@pytest.fixture
def shared(own_postgres, redis):
    return {"SMENA_DATABASE_URL": own_postgres.new_database(), "SMENA_REDIS_URL": redis.url}


@pytest.fixture
def two(tmp_path, shared):
    with closing(Server(tmp_path, **shared)) as first, closing(Server(tmp_path, beside=first, **shared)) as second:
        yield first, second


def query(shared, sql):
    with closing(psycopg2.connect(shared["SMENA_DATABASE_URL"])) as database:
        cursor = database.cursor()
        cursor.execute(sql)
        return cursor.fetchall()


def enter(caller, game, code, **fields):
    return caller.attempt(game, "enter_code", point=1, code=code, **fields)


def test_two_servers_share_a_game_its_deadlines_and_its_limits(two, shared):
    first, second = two
    here, mate, rival = first.players(3)
    game = first.organiser.launch(quest_file())
    socket = second.socket(mate)
    socket.watch(game)
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda caller: enter(caller, game, "СОВА17"), [here, second.caller(mate)])
    assert [reply.get("outcome") for _, reply in replies].count("accepted") == 1
    socket.wait_for("me", lambda me: me["score"] == 10)

    assert enter(rival, game, "раз", id="same") == enter(second.caller(rival), game, "раз", id="same")
    guesses = [enter(two[n % 2].caller(rival), game, f"мимо{n}")[0] for n in range(21)]
    assert guesses == [200] * 19 + [429] * 2
    wrong = {"login": "player1", "password": "wrong"}
    assert [two[n % 2].anonymous.call("POST", "tokens", wrong)[0] for n in range(11)] == [401] * 10 + [429]

    settings = {"turn_s": 1, "break_s": 1}
    knockout = first.organiser.create({"kind": "knockout", "title": "Финал", "settings": settings})
    first.organiser.set_status(knockout, "WAITING_ACTIVE")
    for player in (here, second.caller(mate)):
        player.send(knockout, "join")
    socket.watch(knockout)
    first.organiser.set_status(knockout, "ACTIVE")
    socket.wait_for("public", lambda public: public.get("winner"))
    names = [name for (name,) in query(shared, f"SELECT name FROM journal_entry WHERE game_id = {knockout}")]
    assert (names.count("knockout.guessing_began"), names.count("knockout.round_judged")) == (1, 1)

    second.caller(mate).ok("POST", "duel-queue")
    duel = rival.ok("POST", "duel-queue")["game"]
    eventually(lambda: ("matched", {"game": duel}) in socket.received)


def test_a_projector_follows_a_game_that_is_played_on_another_server(two, shared, redis):
    first, second = two
    first.players(3)
    game = first.organiser.launch(quest_file())
    query(shared, "UPDATE game SET projector_key = 'screen'; COMMIT; SELECT 1")
    screen = second.socket()
    assert not screen.ask("project", {"key": "screen"})["scene"]["paused"]
    first.organiser.send(game, "pause")
    eventually(lambda: screen.received and screen.received[-1][1]["paused"])
    redis.stop()
    first.organiser.send(game, "resume")
    eventually(lambda: not screen.received[-1][1]["paused"])
    redis.start()


def test_play_goes_on_without_redis_and_waits_for_postgresql(two, redis, own_postgres):
    first, second = two
    here, mate, _ = first.players(3)
    game = first.organiser.launch(quest_file())
    socket = second.socket(mate)
    deadline = socket.watch(game)["me"]["deadline"]

    redis.stop()
    assert enter(here, game, "мимо")[1]["outcome"] == "wrong"
    socket.wait_for("me", lambda me: me["score"] == -1)
    assert second.sign_in("player1").login == "player1"
    redis.start()

    went_at = here.view(game)["now"]
    own_postgres.stop()
    command = {"game": game, "id": "held", "type": "enter_code", "point": 1, "code": "опять"}
    assert socket.ask("command", command)["error"]["code"] == "try_again"
    assert enter(here, game, "опять")[0] == 503
    eventually(lambda: system_clock() > went_at + OUTAGE_MS + 1000)
    own_postgres.start()
    eventually(lambda: socket.ask("command", command)["ok"])
    lost_ms = first.organiser.view(game)["staff"]["outage"]["lost_ms"]
    assert here.view(game)["me"]["deadline"] == deadline + lost_ms + RECONNECT_MS


@contextmanager
def stopped(postgres):
    """The first process is stopped first, so that it starts no others."""
    os.kill(postgres.process.pid, signal.SIGSTOP)
    children = workers_of(postgres)
    try:
        for pid in children:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in (*children, postgres.process.pid):
            os.kill(pid, signal.SIGCONT)


def test_a_slow_postgresql_is_waited_for_and_one_that_hangs_is_not(tmp_path, own_postgres):
    url = own_postgres.new_database()
    with closing(Server(tmp_path, SMENA_DATABASE_URL=url)) as server, ThreadPoolExecutor(21) as pool:
        player, *_ = server.players(3)
        game = server.organiser.launch(quest_file())
        with closing(psycopg2.connect(url)) as slow:
            slow.cursor().execute("LOCK TABLE shift")
            waiting = pool.submit(enter, player, game, "раз")
            time.sleep(DATABASE_SILENCE_S + 1.5)
        assert waiting.result()[1]["outcome"] == "wrong"

        def send(number):
            return enter(player, game, f"мимо{number}", id=str(number))

        def health():
            return requests.get(f"{server.url}/healthz", timeout=10).status_code

        with stopped(own_postgres):
            began, healthz = time.monotonic(), pool.submit(health)
            codes = {reply["error"]["code"] for _, reply in pool.map(send, range(15))}
            assert (codes, healthz.result()) == ({"try_again"}, 503)
            assert time.monotonic() - began < 8
        eventually(lambda: health() == 200)
        assert {reply["outcome"] for _, reply in pool.map(send, [*range(15)] * 2)} == {"wrong"}
        assert player.view(game)["me"]["score"] == -16


def workers_of(server):
    return set(map(int, Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()))


def test_workers_share_a_port_outlive_each_other_and_end_with_their_supervisor(tmp_path, shared):
    with closing(Server(tmp_path, "--workers", "2", **shared)) as server:
        player, *_ = server.players(3)
        game = server.organiser.launch(quest_file())
        eventually(lambda: len(query(shared, "SELECT 1 FROM option WHERE key LIKE 'worker:%'")) == 2)
        ways = [["polling"], ["polling", "websocket"], ["websocket"]]
        sockets = [server.socket(player, transports=way) for way in ways * 4]
        for socket in sockets:
            socket.watch(game)
        enter(player, game, "мимо")
        for socket in sockets:
            socket.wait_for("me", lambda me: me["score"] == -1)

        victim, _ = workers_of(server)
        os.kill(victim, signal.SIGKILL)
        assert enter(player, game, "СОВА17")[1]["outcome"] == "accepted"
        workers = eventually(lambda: len(found := workers_of(server) - {victim}) == 2 and found)
        server.kill()
        eventually(lambda: all(has_ended(worker) for worker in workers))


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


@pytest.mark.parametrize(
    ("flags", "env", "reason"),
    [
        (["--workers", "2"], {}, "Several workers need PostgreSQL"),
        (["--workers", "2"], {"SMENA_DATABASE_URL": "postgresql:///smena"}, "SMENA_REDIS_URL"),
        ([], {"SMENA_DATABASE_URL": "mysql:///smena"}, "must begin with postgresql://"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_the_reason(tmp_path, flags, env, reason):
    run = run_smena("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, *flags, **env)
    assert run.returncode == 1
    assert reason in run.stderr
