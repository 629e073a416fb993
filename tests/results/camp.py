"""A shift with teams, and games of every kind that are played in it."""

import re

from models import Account, Game, Member, RosterEntry, Shift, Team
from runtime.database.transactions import transaction
from tests.dozor.kit import QUEST_TEAMS, TEAMS, score
from tests.dozor.quests import quest_file
from tests.duel.kit import duel as duel
from tests.support.kit import joined as joined
from tests.support.kits import KITS
from tests.tournament.cups import cup_file as cup_file
from tests.tournament.cups import matches_of


def add_shift(site):
    with transaction():
        shift = Shift.create(name="Лето", created_at=site.now)
        for name, logins in TEAMS.items():
            team = Team.create(name=name, invitation=name, shift=shift)
            for account in list(Account.select().where(Account.login.in_(logins))):
                Member.create(team=team, account=account)
                RosterEntry.create(shift=shift, account=account)
    return shift


def put_in(shift, game, **columns):
    with transaction():
        Game.update({"shift": shift, "counted": True} | columns).where(Game.id == game).execute()
    return game


def running_quest(organiser, **changes):
    return organiser.launch(quest_file(teams=QUEST_TEAMS, **changes))


def finished_quest(site, players, **changes):
    """Совы, then Ёжики, then Лисы."""
    game = running_quest(site.organiser, **changes)
    score(players[0], game, "СОВА17")
    score(players[2], game, "СОВА17", "ЛУНА5")
    return site.organiser.set_status(game, "FINISHED")


def play_cup(organiser, game):
    """The lower login wins every match."""
    while ready := [match for match in matches_of(organiser, game) if match["state"] == "ready"]:
        organiser.send(game, "confirm", match=ready[0]["id"], winner=min(ready[0]["sides"]))
    return game


def running(kind, organiser, players):
    return KITS[kind].running(organiser, players)


def projector_link(console, page):
    return re.search(r'href="(/projector/\w+)"', console.get(page).text)[1]
