"""Stores a database of the present format, with every kind of game in it: `python -m tests.tools.fixture`.

Run it once for each new format. The fixtures of released formats are never written again.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from console import demo
from models import Account, Game
from runtime.database.opening import MIGRATIONS
from tests.dozor.quests import quest_file
from tests.judged.contests import judged_file
from tests.support.api import Caller
from tests.support.kits import KITS
from tests.support.site import Site

FIXTURES = Path(__file__).parents[1] / "fixtures"
CARD = "4242424242424242"
VIEWERS = ("boss", "player1", "player4")


def play_some(site):
    boss, (*players, duellist, rival) = site.organiser, site.players(5)
    first = players[0]
    site.smena.payouts.store(Account.get(login=first.login), CARD)

    def joined(file):
        game = boss.set_status(boss.create(file), "WAITING_ACTIVE")
        for player in players:
            player.send(game, "join")
        return boss.set_status(game, "ACTIVE")

    def duel():
        rival.ok("POST", "duel-queue")
        duellist.send(duellist.ok("POST", "duel-queue")["game"], "guess", turn=1, value=7)

    knockout = {"kind": "knockout", "title": "На вылет", "prize": "Торт", "settings": {"field": "byes"}}
    joined(knockout)
    duel()
    site.wait(200)

    quest = boss.launch(quest_file())
    for code in ("мимо", "СОВА17"):
        first.send(quest, "enter_code", point=first.view(quest)["me"]["point"], code=code)
    boss.send(quest, "message", text="Ёжикам", team="Ёжики")
    boss.send(quest, "pause", team="Совы")
    joined(knockout)
    answers = [{"text": "да", "correct": True}, {"text": "нет", "correct": False}]
    quiz = joined(
        {"kind": "boom", "title": "Бум", "questions": [{"text": f"{n}?", "answers": answers} for n in range(40)]}
    )
    cup = joined({"kind": "tournament", "title": "Кубок", "settings": {"format": "double"}})
    match = next(match for match in boss.ok("GET", f"games/{cup}/matches")["matches"] if match["state"] == "ready")
    boss.send(cup, "confirm", match=match["id"], winner=match["sides"][0])
    site.wait(32)
    asked = boss.view(quiz)["public"]
    site.account(asked["turn"]).send(quiz, "answer", question=asked["question"]["id"], answer=0)
    duel()
    play_a_camps_evening(site, first)
    for kit in KITS.values():
        kit.furnish(site, [*players, duellist])
    site.restart(after_s=60)
    site.wait(1)


def play_a_camps_evening(site, player):
    boss = site.organiser
    for last_status in ("ACTIVE", "FINISHED"):
        race = boss.launch(judged_file(settings={"routes": "rotated"}))
        card = boss.ok("POST", f"games/{race}/judges", {"name": "Судья", "stations": [1]})["card"]
        judge = Caller(site.anonymous.transport, token=site.anonymous.ok("POST", "tokens", {"card": card})["token"])
        judge.send(race, "mark", station=1, team="Совы", value="7,5")
        boss.send(race, "mark", station=1, team="Совы", value=8.25, reason="Пересчёт")
        judge.send(race, "mark", station=1, team="Совы", value=6, seen=1)
        boss.set_status(race, last_status)

    quiz = boss.launch(KITS["quiz"].file)
    site.anonymous.ok("POST", f"games/{quiz}/guests", {"name": "Гостья"})
    boss.send(quiz, "ask", question=1)
    player.send(quiz, "answer", question=1, answer=0)
    boss.send(quiz, "mark_paper", question=1, team="Совы", right=True)
    boss.send(quiz, "show_answer", question=1)


def views(site):
    return {login: [site.account(login).view(game.id) for game in Game.select().order_by(Game.id)] for login in VIEWERS}


def write(site, folder):
    folder.mkdir(exist_ok=True)
    facts = {"now": site.now, "payout_key": site.settings.key("payout"), "views": views(site)}
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")
    with closing(sqlite3.connect(site.settings.data / "smena.db")) as database:
        (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        with site.app.app_context():
            demo.add_once()
        play_some(site)
        write(site, FIXTURES / max(MIGRATIONS.glob("0*.py")).stem)
        site.close()
