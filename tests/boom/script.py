"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from unittest.mock import patch

from scenarios.boom.quiz import FEWEST_QUESTIONS, Answer, Question
from tests.simulator.script import Script, say


def questions(text_of):
    answers = [{"text": "yes", "correct": True}, {"text": "no"}, {"text": "maybe"}]
    return [{"text": text_of(index), "answers": answers} for index in range(FEWEST_QUESTIONS)]


def has_been_asked(index):
    def may_know(game, _actor, _word):
        play = game.play
        asked = play.card_index + (play.phase != "preparing")
        return any(card.question == index for card in play.deck[:asked])

    return may_know


class BoomScript(Script):
    kind = "boom"

    def create(self, smena):
        rng, self.players = self.rng, self.cast(1, 5)
        self._host = rng.choice((self.organiser, self.players[0]))
        settings = {
            "seats": min(len(self.players), 4),
            "clock_s": rng.randint(5, 40),
            "prepare_s": rng.choice((0, 0, 1, 3)),
            "target": rng.randint(2, 12),
            "penalty_s": rng.randint(2, 5),
            "million": self.chance(0.5),
            "eight": rng.choice(("loss", "friendship", "off")),
        }
        names = ["North", "East", "South", "West"][: settings["seats"]] if self.chance(0.25) else None
        deck = questions(lambda index: self.secret(has_been_asked(index)))
        return self.from_file(smena, self._host, questions=deck, names=names, settings=settings)

    def modes(self, game):
        shared = game.play.shared_device
        return {"one device": shared, "a phone each": not shared, "a player hosts": self._host is not self.organiser}

    def is_ready(self, game):
        return game.play.shared_device or len(game.seating.seat_of) >= min(2, len(self.players))

    def misplay_before_start(self, game):
        return say(self.rng.choice(self.players), "leave" if self.chance(0.5) else "join")

    def misplay(self, game):
        """An answer out of turn, between questions, or beyond those shown."""
        if self.chance(0.02):
            return say(self._host, "end")
        player = self.rng.choice((self._host, *self.players))
        return say(player, "answer", question=game.play.question_id, answer=self.rng.randint(0, 3))

    def swaps(self, game):
        """Nobody may know which answer is right before it is given."""
        play = game.play
        if play.phase in ("preparing", "asking"):
            deck, index = list(play.quiz.questions), play.card.question
            answers = [Answer(text=answer.text, correct=answer.text == "no") for answer in deck[index].answers]
            deck[index] = Question(text=deck[index].text, answers=answers)
            yield patch.object(play, "quiz", play.quiz.model_copy(update={"questions": deck})), ()


SCRIPT = BoomScript
