from unittest.mock import patch

from runtime.kinds.duel.queue import DuelQueue
from tests.simulator.scripts.base import Script, say


class DuelScript(Script):
    kind = "duel"

    def create(self, smena):
        queue, self._players = DuelQueue(smena), self.cast(2, 2)
        queue.configure(queue_open=True, turn_seconds=self.rng.randint(3, 20))
        return [queue.search(player.actor.account) for player in self._players][-1].game

    def play(self, game):
        player = self.rng.choice(self._players)
        if self.chance(0.01):
            return say(player, "leave")
        if player.actor.account in game.play.guesses and self.chance(0.8):
            return None
        return say(player, "guess", turn=game.play.turn, value=self.rng.randint(0, 21))

    def swaps(self, game):
        for account, guess in game.play.guesses.items():
            yield patch.dict(game.play.guesses, {account: 21 - guess}), {account}
