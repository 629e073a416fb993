from unittest.mock import patch

from tests.simulator.scripts.base import Script, say


class KnockoutScript(Script):
    kind = "knockout"

    def create(self, smena):
        rng, self._players = self.rng, self.cast(2, 9)
        settings = {
            "join_s": rng.randint(10, 40),
            "draw_s": rng.randint(1, 3),
            "turn_s": rng.randint(2, 8),
            "break_s": rng.randint(1, 3),
            "field": rng.choice(("power_of_two", "byes")),
            "auto_start": self.chance(0.8),
        }
        return self.from_file(smena, prize="A cake", settings=settings)

    def is_ready(self, game):
        return len(game.seating.seat_of) >= len(self._players) - 1

    def gather(self, game):
        if game.play.phase == "waiting" and self.chance(0.5):
            return say(self.organiser, "open_joining")
        absent = [player for player in self._players if player.actor.account not in game.seating.seat_of]
        return say(self.rng.choice(absent or self._players), "join")

    def play(self, game):
        if not game.play.pairs:
            return None
        pair = self.rng.choice(game.play.pairs)
        account = pair.guesser if game.play.phase == "guessing" and pair.guesser else pair.hider
        if account in pair.choices and self.chance(0.8):
            return None
        value = self.rng.choice((0, 1) * 5 + (2,))
        return say(self.people.by_account[account], "choose", round=game.play.round, value=value)

    def swaps(self, game):
        for pair in game.play.pairs:
            if pair.winner is None:
                for account, digit in pair.choices.items():
                    yield patch.dict(pair.choices, {account: 1 - digit}), {account}
