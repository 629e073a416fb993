import time
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.boom.quizzes import choose, quiz_file
from tests.importing.files import workbook


def test_a_watcher_hears_the_question_only_after_the_countdown(server):
    (player,) = server.players(1)
    game = player.create(quiz_file(prepare_s=1))
    watcher = server.socket()
    watcher.watch(game)
    player.send(game, "join")
    player.set_status(game, "ACTIVE")
    question = watcher.wait_for("public", lambda public: public["question"])["question"]
    assert [public["phase"] for public in watcher.parts("public")] == ["waiting", "preparing", "asking"]
    assert str(watcher.received).count(question["text"]) == 1
    assert "correct" not in str(watcher.received)
    assert player.send(game, "answer", **choose(question))["outcome"] == "right"


def test_a_game_goes_on_while_a_large_workbook_is_read(server):
    content = workbook([["Question", "A", "B", "Answer"], *([f"Question {n}?", "yes", "no", 1] for n in range(20_000))])
    game = server.organiser.launch(quiz_file(names=["Аня"]))
    upload = {"files": {"file": content}, "headers": {"Authorization": f"Bearer {server.organiser.token}"}}
    waits = []
    with ThreadPoolExecutor() as pool:
        began = time.monotonic()
        preview = pool.submit(requests.post, f"{server.url}/admin/boom/import/", timeout=120, **upload)
        while not preview.done():
            sent = time.monotonic()
            server.organiser.send(game, "message", text="Still here")
            waits.append(time.monotonic() - sent)
            time.sleep(0.05)
    assert "Save 20000 questions" in preview.result().text
    # Against the reading's own time, so that a slow machine fails no sooner than a fast one.
    assert max(waits) < (time.monotonic() - began) / 3
