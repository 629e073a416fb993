"""Records a release, for the tests that hold later ones to it. In a checkout of the release, with this folder in it:

    python -m tests.releases.record COMMIT

It writes tests/fixtures/COMMIT, which is never written again.
"""

import json
import sys
import tempfile
from pathlib import Path

from models import Game, Shift
from runtime.backups.making import back_up
from runtime.database import transaction
from runtime.standings.shift import standings_of
from tests.boom.quizzes import choose, quiz_file
from tests.dozor.quests import quest_file
from tests.releases import surface
from tests.support.site import Site
from tests.tools.fixture import FIXTURES, VIEWERS, play_some, views
from tests.tournament.cups import cup_file, matches_of

TEAMS = {"player1": "Ёжики", "player2": "Ёжики", "player3": "Совы", "player4": "Лисы"}
PICTURE = "media/1/picture.png"


def play_a_week(site):
    """Returns a login card, and the finished games by what is special about each."""
    boss, players = site.organiser, site.players(4)
    roster = boss.ok("POST", "roster", {"players": [{"login": login, "team": team} for login, team in TEAMS.items()]})

    def quest(*teams):
        game = boss.launch(quest_file(teams=[{"name": name} for name in teams]))
        for code in ("СОВА17", "ЛУНА5"):
            point = next(team["point"] for team in boss.view(game)["staff"]["teams"] if team["team"] == teams[0])
            boss.send(game, "enter_for_team", team=teams[0], point=point, code=code)
        return boss.set_status(game, "FINISHED")

    games = {"by radio": quest("Радисты", "Совы"), "frozen": quest("Лисы", "Радисты")}
    boss.send(games["frozen"], "freeze")

    games["one device"] = quiz = boss.launch(quiz_file(names=["Совы", "Лисы"], target=1))
    for right in (False, True):
        boss.send(quiz, "answer", **choose(boss.view(quiz)["public"]["question"], right))

    games["cup"] = cup = boss.set_status(boss.create(cup_file(team_size=2)), "WAITING_ACTIVE")
    for captain, team in ((players[0], "Колючки"), (players[2], "Сборная")):
        captain.send(cup, "join", team=team)
    for captain, teammate in (players[:2], players[2:]):
        teammate.send(cup, "join", invitation=captain.view(cup)["me"]["invitation"])
    boss.set_status(cup, "ACTIVE")
    boss.send(cup, "confirm", match=matches_of(boss, cup)[0]["id"], winner="Колючки")
    with transaction():
        Game.update(counted=True).where(Game.id.in_(list(games.values()))).execute()
    return roster["players"][0]["card"], games


def histories(site):
    return {login: site.account(login).ok("GET", "me/history")["games"] for login in VIEWERS}


def table():
    standings = standings_of(Shift.get())
    return {
        "teams": {line.who: line.total for line in standings.teams},
        "players": {line.who.login: line.total for line in standings.players},
    }


def record(site, folder):
    card, games = play_a_week(site)
    play_some(site)
    (site.settings.data / PICTURE).parent.mkdir(parents=True)
    (site.settings.data / PICTURE).write_bytes(b"pixels")
    folder.mkdir()
    facts = {"now": site.now, "card": card, "token": site.organiser.token, "games": games}
    facts |= {"views": views(site), "histories": histories(site), "table": table()}
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")
    back_up(site.settings, folder / "backup.zip", site.now)
    described = {"names": surface.public_names(), "entry_points": surface.entry_points(site)}
    (folder / "surface.json").write_text(json.dumps(described) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        record(site, FIXTURES / sys.argv[1])
        site.close()
