"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from unittest.mock import patch

from models import Winner
from tests.simulator.script import Script, say


class KnockoutScript(Script):
    kind = "knockout"

    def create(self, smena):
        rng, self.players = self.rng, self.cast(2, 9)
        settings = {
            "join_s": rng.randint(10, 40),
            "draw_s": rng.randint(1, 3),
            "turn_s": rng.randint(2, 8),
            "break_s": rng.randint(1, 3),
            "field": rng.choice(("power_of_two", "byes")),
            "auto_start": self.chance(0.8),
        }
        return self.from_file(smena, prize="A cake", settings=settings)

    def misplay_before_start(self, game):
        if game.play.phase == "waiting" and self.chance(0.5):
            return say(self.organiser, "open_joining")
        return say(self.rng.choice(self.players), "join")

    def misplay(self, game):
        """Out of turn, a second time, or no digit at all."""
        return say(self.rng.choice(self.players), "choose", round=game.play.round, value=self.rng.randint(0, 2))

    def own_tables(self, game):
        winners = [winner.account_id for winner in Winner.select().where(Winner.game == self.replay.id)]
        yield "winners", winners, [game.play.champion] if game.play.champion else []

    def swaps(self, game):
        for pair in game.play.pairs:
            if pair.winner is None:
                for account, digit in pair.choices.items():
                    yield patch.dict(pair.choices, {account: 1 - digit}), {account}


SCRIPT = KnockoutScript
