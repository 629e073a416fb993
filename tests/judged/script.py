"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from scenarios.state import Role, Status
from tests.simulator.script import Script, runs_it, say

VALUES = (0, 3, 5, "4,5", 2.25, None, 11, "five")


class JudgedScript(Script):
    kind = "judged"
    misplays = 0.8

    def create(self, smena):
        rng, self.players = self.rng, self.cast(1, 6)
        settings = {
            "judges": rng.choice(("last", "sum", "mean", "trimmed")),
            "stations": rng.choice(("sum", "mean", "best")),
            "wins": rng.choice(("highest", "lowest")),
            "routes": rng.choice(("free", "rotated")),
            "crowding": rng.choice(("share", "rest")),
        }
        task = self.secret(lambda game, actor, _word: runs_it(game, actor))
        stations = [
            {"title": f"Station {n}", "max": 10, "weight": rng.choice((1, 1, 2, 0.5)), "task": task}
            for n in range(rng.randint(1, 4))
        ]
        logins = [player.login for player in self.players]
        teams = [{"name": "Owls", "players": logins[:2]}, {"name": "Foxes", "players": logins[2:4]}, {"name": "Paper"}]
        acts = [{"title": f"Act {n}", "team": rng.choice(teams)["name"]} for n in range(4)] if self.chance(0.3) else []
        return self.from_file(smena, settings=settings, stations=stations, teams=teams, people=logins[4:], acts=acts)

    def is_ready(self, game):
        return True

    def chores(self, game):
        yield from super().chores(game)
        if game.status is Status.ACTIVE:
            yield self.set_status(Status.FINISHED)

    def misplay(self, game):
        """Marks out of range, changed, cleared, corrected and stale, also from those who may give none."""
        rng, play = self.rng, game.play
        sender = rng.choice((self.organiser, self.organiser, self.people.moderator, self.players[0]))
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
