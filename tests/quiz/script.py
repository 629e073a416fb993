"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from typing import get_args
from unittest.mock import patch

from player.quiz.guests import admit
from scenarios.questions import QuestionType
from scenarios.quiz.asked import Outcome
from scenarios.quiz.commands import JoinAsGuest
from scenarios.quiz.content import After, Scoring
from scenarios.quiz.events import TeamsUpdated
from scenarios.state import Role
from tests.simulator.script import REFEREES, Script, one_of, runs_it, say

TYPED = ("Baikal", "baikal!", "Baykal", "Ladoga")
GUESTS = ("Granny", "Postman", "Cook", "player1")


def is_out(number, states, to_judges):
    """The organiser knows all, and a moderator a question and its key from the moment that it is shown."""

    def may_know(game, actor, _word):
        questions = game.play.questions
        state = questions[number - 1].state if questions else "waiting"
        return state in states or runs_it(game, actor) or (state in to_judges and runs_it(game, actor, REFEREES))

    return may_know


class QuizScript(Script):
    kind = "quiz"
    misplays = 0.35
    attention = 2

    def create(self, smena):
        rng, self.players = self.rng, self.cast(1, 6)
        settings = {
            "scoring": rng.choice(get_args(Scoring)),
            "reveal": rng.choice(get_args(After)),
            "table": rng.choice((None, *get_args(After))),
            "time_s": rng.randint(2, 12),
            "guests": self.chance(0.5),
            "autoplay": self.chance(0.4),
            "read_s": rng.randint(0, 2),
            "answer_s": rng.randint(1, 3),
            "bots": ["Robot"] * self.chance(0.3),
        }
        numbers = iter(range(1, 10))
        rounds = [
            {"questions": [self._question(next(numbers)) for _ in range(rng.randint(1, 3))]}
            for _ in range(rng.randint(1, 2))
        ]
        logins = [phone.login for phone in self.players]
        teams = [{"name": "North", "players": logins[:2]}, {"name": "South", "players": logins[2:4]}, {"name": "Paper"}]
        return self.from_file(smena, settings=settings, rounds=rounds, teams=teams if self.chance(0.6) else [])

    def _question(self, number):
        shown = ("reading", "open", "closed", "revealed")
        text, comment = self.secret(is_out(number, shown, shown)), self.secret(is_out(number, ["revealed"], shown))
        answers = [
            {"text": "yes", "correct": True},
            {"text": "no"},
            {"text": self.secret(is_out(number, shown, shown))},
        ]
        kinds = (
            {"answers": answers},
            {"type": "several", "answers": answers},
            {"type": "typed", "accept": TYPED[:1], "reject": [self.secret(is_out(number, (), shown))]},
            {"type": "number", "value": 10},
        )
        return {"text": text, "comment": comment} | self.rng.choice(kinds)

    def modes(self, game):
        play, settings = game.play, game.play.settings
        answered = {seat for asked in play.questions for seat in asked.answered}
        types = (asked.question.type for asked in play.questions if asked.given)
        on_paper = (seat for seat, team in play.sides.teams.items() if not team.players)
        return {
            **one_of("scoring", get_args(Scoring), settings.scoring),
            **one_of("answers after each", get_args(After), settings.reveal),
            **one_of("question", get_args(QuestionType), *types),
            "teams": play.sides.teams,
            "no teams": not play.sides.teams,
            "a team on paper": answered.intersection(on_paper),
            "a guest": answered.intersection(play.sides.guest_named.values()),
            "a change of teams": self.has_seen(TeamsUpdated),
            "bots": settings.bots,
            "autoplay": settings.autoplay,
        }

    def errand(self, game, smena):
        if game.play.settings.guests and self.chance(0.7):
            guest = admit(self.replay.id, JoinAsGuest(name=self.rng.choice(GUESTS)))
            self.players.append(self.people.add_pass(guest))
        else:
            super().errand(game, smena)

    def is_ready(self, game):
        return bool(game.play.sides.teams) or super().is_ready(game)

    def chores(self, game):
        yield from super().chores(game)
        for _ in range(4):
            if game.status == "ACTIVE" and game.play.deadline is None:
                yield say(self.organiser, "next", step=game.play.step)

    def misplay_before_start(self, game):
        if (guests := list(game.play.sides.guest_named.values())) and self.chance(0.5):
            return self._moderate(game, self.rng.choice(guests))
        return say(self.rng.choice(self.players), "join")

    def _moderate(self, game, seat):
        team = game.play.sides.name(seat, self.people.login)
        if self.chance(0.3):
            return say(self.organiser, "remove_guest", team=team)
        return say(self.organiser, "rename_guest", team=team, name=self.rng.choice(GUESTS))

    def misplay(self, game):
        """An answer too early, too late, a second time or of the wrong type, and all that staff can do out of turn."""
        rng, play = self.rng, game.play
        number = max(1, play.reached + rng.choice((0, 0, 0, 0, -1, 1)))
        if self.chance(0.45):
            given = ({"answer": rng.randint(0, 3)}, {"answers": [0, 1]}, {"text": rng.choice(TYPED)}, {"value": 9.5})
            return say(rng.choice(self.players), "answer", question=number, **rng.choice(given))
        if (guests := list(play.sides.guest_named.values())) and self.chance(0.15):
            return self._moderate(game, rng.choice(guests))
        team = rng.choice([play.sides.name(seat, self.people.login) for seat in play.sides] or ["Nobody"])
        judge = rng.choice((self.organiser, self.people.moderator))
        moves = (
            say(judge, "judge", question=number, text=rng.choice(TYPED), right=self.chance(0.5)),
            say(judge, "mark_paper", question=number, team=team, right=rng.choice((True, False, None))),
            say(judge, "mark_paper", question=number, team=team, right=None, value=rng.randint(9, 11)),
            say(self.organiser, rng.choice(("ask", "close", "show_answer")), question=number),
            say(self.organiser, "ask", question=play.reached + 1),
            say(self.organiser, "next", step=play.step - rng.randint(0, 1)),
            say(self.organiser, "withdraw", question=number, withdrawn=self.chance(0.5)),
            say(self.organiser, "correct_key", question=number, **rng.choice(({"answers": [1]}, {"value": 10}))),
            say(self.organiser, "autoplay", on=self.chance(0.5)),
            say(self.organiser, rng.choice(("show_table", "publish"))),
            say(self.organiser, "remove_guest", team=team) if self.chance(0.3) else say(judge, "join"),
        )
        return rng.choice(moves)

    def swaps(self, game):
        """Until the reveal, only staff may know a verdict, and only a side itself what it gave."""
        staff = {phone.actor.account for phone in self.people.signed_in if phone.actor.role is not Role.PLAYER}
        staff -= game.seating.seat_of.keys()
        for asked in (each for each in game.play.questions if each.state in ("open", "closed")):
            yield patch.object(asked, "outcome", Outcome(gains=dict.fromkeys(asked.answered, 7))), staff
            for seat, answer in asked.given.items():
                yield patch.dict(asked.given, {seat: answer.model_copy(update={"right": not answer.right})}), staff
                other = answer.model_copy(update={"choices": (2,), "value": 5, "spent_ms": 1})
                yield patch.dict(asked.given, {seat: other}), staff | set(game.seating.accounts_at.get(seat, ()))


SCRIPT = QuizScript
