"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from unittest.mock import patch

from models import Winner
from scenarios.state import Status
from tests.simulator.script import Script, one_of, say

FIELDS = ("power_of_two", "byes")


class KnockoutScript(Script):
    kind = "knockout"

    def create(self, smena):
        rng, self.players = self.rng, self.cast(2, 9)
        self._field = rng.choice(FIELDS)
        settings = {
            "join_s": rng.randint(10, 40),
            "draw_s": rng.randint(1, 3),
            "turn_s": rng.randint(2, 8),
            "break_s": rng.randint(1, 3),
            "field": self._field,
            "auto_start": self.chance(0.8),
        }
        if self.chance(0.2):
            return self._practise(smena, settings)
        return self.from_file(smena, prize="A cake", settings=settings)

    def _practise(self, smena, settings):
        del self.players[1:], settings["auto_start"]
        account = self.players[0].actor.account
        columns = {"starts_at": smena.clock() + 10_000, "settings": settings | {"practice_for": account, "bots": 3}}
        return smena.games.practise(self.kind, "Practice with bots", account, [Status.WAITING_ACTIVE], **columns)

    def modes(self, game):
        return one_of("field", FIELDS, self._field) | {"practice": game.practice}

    def misplay_before_start(self, game):
        if self.chance(0.5 if game.play.phase == "waiting" else 0.1):
            return say(self.organiser, "open_joining")
        return say(self.rng.choice(self.players), "join")

    def misplay(self, game):
        """Out of turn, a second time, or no digit at all."""
        return say(self.rng.choice(self.players), "choose", round=game.play.round, value=self.rng.randint(0, 2))

    def own_tables(self, game):
        winners = [winner.account_id for winner in Winner.select().where(Winner.game == self.replay.id)]
        yield "winners", winners, [game.play.champion] if game.play.champion and not game.practice else []

    def swaps(self, game):
        for pair in game.play.pairs:
            if pair.winner is None:
                for account, digit in pair.choices.items():
                    yield patch.dict(pair.choices, {account: 1 - digit}), {account}


SCRIPT = KnockoutScript
