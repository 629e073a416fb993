"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from unittest.mock import patch

from player.duel.pages import BOT
from runtime.kinds.duel.queue import STARTED, DuelQueue
from scenarios.duel.events import Pairing
from tests.simulator.script import Script, say


class DuelScript(Script):
    kind = "duel"

    def create(self, smena):
        turn_s = self.rng.randint(3, 20)
        if self.chance(0.2):
            [player] = self.players = self.cast(1, 1)
            pairing = Pairing(players=(player.actor.account, BOT), turn_s=turn_s).model_dump()
            return smena.games.practise("duel", "Practice with a bot", player.actor.account, STARTED, settings=pairing)
        queue, self.players = DuelQueue(smena), self.cast(2, 2)
        queue.configure(queue_open=True, turn_seconds=turn_s)
        return [queue.search(player.actor.account) for player in self.players][-1].game

    def modes(self, game):
        return {"from the queue": not game.practice, "practice": game.practice}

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
