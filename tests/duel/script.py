"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from unittest.mock import patch

from runtime.kinds.duel.queue import DuelQueue
from tests.simulator.script import Script, say


class DuelScript(Script):
    kind = "duel"

    def create(self, smena):
        queue, self.players = DuelQueue(smena), self.cast(2, 2)
        queue.configure(queue_open=True, turn_seconds=self.rng.randint(3, 20))
        return [queue.search(player.actor.account) for player in self.players][-1].game

    def misplay(self, game):
        """Leaving, a second guess, or one out of range."""
        player = self.rng.choice(self.players)
        if self.chance(0.03):
            return say(player, "leave")
        return say(player, "guess", turn=game.play.turn, value=self.rng.choice((0, 10, 21)))

    def swaps(self, game):
        for account, guess in game.play.guesses.items():
            yield patch.dict(game.play.guesses, {account: 21 - guess}), {account}


SCRIPT = DuelScript
