"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from typing import get_args

from models import Account
from runtime.database.transactions import connection, transaction
from runtime.engine.replicas import find_row
from runtime.kinds.judged import authored
from runtime.kinds.judged.judges import Panel
from scenarios.judged.contest import Crowding, OfJudges, OfStations, Preset, Routes, Wins
from scenarios.judged.events import JudgeDismissed
from scenarios.state import Role, Status
from tests.simulator.script import Script, one_of, runs_it, say

VALUES = (0, 3, 5, "4,5", 2.25, None, 11, "five", "0:07.4")
CHOICES = {"judges": OfJudges, "stations": OfStations, "wins": Wins, "routes": Routes, "crowding": Crowding}
MOST_CARDS = 3


def judges_at(station):
    def may_know(game, actor, _word):
        judge = actor and game.play.judge_with(actor.account)
        return station in judge.stations if judge else runs_it(game, actor)

    return may_know


class JudgedScript(Script):
    kind = "judged"
    misplays = 0.8

    def create(self, smena):
        rng, self.players = self.rng, self.cast(1, 6)
        self._cards = []  # the phones of the judges who hold one
        settings = {name: rng.choice(get_args(values)) for name, values in CHOICES.items() if self.chance(0.6)}
        settings["preset"] = rng.choice(get_args(Preset))
        stations = [
            {
                "title": f"Station {n}",
                "max": 10,
                "weight": rng.choice((1, 1, 2, 0.5)),
                "task": self.secret(judges_at(n)),
            }
            for n in range(1, rng.randint(1, 4) + 1)
        ]
        logins = [player.login for player in self.players]
        teams = [{"name": "Owls", "players": logins[:2]}, {"name": "Foxes", "players": logins[2:4]}, {"name": "Paper"}]
        acts = [{"title": f"Act {n}", "team": rng.choice(teams)["name"]} for n in range(4)] if self.chance(0.3) else []
        return self.from_file(smena, settings=settings, stations=stations, teams=teams, people=logins[4:], acts=acts)

    def modes(self, game):
        settings = game.play.contest.settings
        modes = one_of("preset", get_args(Preset), settings.preset)
        for name, values in CHOICES.items():
            modes |= one_of(name, get_args(values), getattr(settings, name))
        return modes | {
            "acts": any(side.title and side.team for side in game.play.contest.sides),
            "a mark by card": any(change.event.by_card for change in game.play.changes),
            "a card removed": self.has_seen(JudgeDismissed),
        }

    def errand(self, game, smena):
        """A card is made, given other stations or removed."""
        rng, row = self.rng, find_row(self.replay.id)
        panel, numbers = Panel(smena, row, self.organiser.actor.account), range(1, len(authored.stations_of(row)) + 1)
        stations, judge = rng.sample(numbers, rng.randint(1, len(numbers))), self._some_judge(panel)
        if judge is None or (len(self._cards) < MOST_CARDS and self.chance(0.4)):
            account = Account.get_by_id(panel.appoint("Vera", stations).account)
            self._cards.append(self.people.add_pass(smena.accounts.issue(account)))
        elif self.chance(0.3):
            panel.dismiss(judge)
            self._cards.remove(phone := self.people.by_account[judge.account])
            self.people.sign_out(phone)
        elif self.chance(0.5):
            panel.change(judge, "Vera P.", stations)
        else:
            super().errand(game, smena)

    def _some_judge(self, panel):
        return self.rng.choice([judge for judge in panel.judges() if judge.code] or [None])

    def _reweigh(self):
        with connection(), transaction():
            row = find_row(self.replay.id)
            *others, last = authored.stations_of(row)
            authored.set_stations(row, [*others, last.model_copy(update={"weight": self.rng.randint(1, 3)})])
            row.save()
        return say(self.organiser, "publish")

    def is_ready(self, game):
        return True

    def chores(self, game):
        yield from super().chores(game)
        if game.status is Status.ACTIVE:
            yield self.set_status(Status.FINISHED)

    def misplay(self, game):
        """Marks out of range, changed, cleared, corrected and stale, also from those who may give none."""
        rng, play = self.rng, game.play
        if self.chance(0.06):
            return self._reweigh()
        sender = rng.choice((self.organiser, self.organiser, self.people.moderator, self.players[0], *self._cards * 3))
        fields = {
            "team": rng.choice(play.contest.sides).called(self.people.login),
            "station": rng.randint(1, len(play.contest.stations) + self.chance(0.1)),
            "value": rng.choice(VALUES),
            "judge": rng.choice((None, None, 1, 2, 3)),
            "seen": rng.choice((None, None, 0, len(play.changes))),
        }
        is_correction = sender.actor.role is Role.ORGANISER and self.chance(0.3)
        return say(sender, "mark", reason="Recounted" if is_correction else None, **fields)


SCRIPT = JudgedScript
