"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from typing import get_args
from unittest.mock import patch

from scenarios.dozor.events import ApplicationAccepted, CodeJudged, CodeRefused
from scenarios.dozor.quest import Advance, Order, Ranking, Routes
from scenarios.state import Status
from tests.dozor import script_city, script_forest
from tests.dozor.script_secrets import has_opened, has_typed
from tests.dozor.script_staff import ORDERS
from tests.simulator.script import REFEREES, Script, one_of, runs_it, say, seat_of


class DozorScript(Script):
    kind = "dozor"
    misplays = 0.65
    attention = 2
    on_camp_protocol = True

    def create(self, smena):
        rng, self.players = self.rng, self.cast(3, 7)
        count = rng.choice((1, 2, 3, 3))
        self._rumour = self.secret(has_typed)  # a wrong code that every team hears
        teams = [{"name": f"Team {n}", "players": [p.login for p in self.players[n::count]]} for n in range(count)]
        self._routes = rng.choice(get_args(Routes))
        settings = {
            "routes": self._routes,
            "advance": rng.choice(get_args(Advance)),
            "early_arrival": self.chance(0.6),
            "wrong_per_minute": rng.choice((3, 20)),
        }
        points = [self._point(number) for number in range(rng.randint(1, 3))]
        for team in teams if self._routes == "custom" else ():
            team["route"] = rng.sample(range(1, len(points) + 1), len(points))
        self._orders, self.applicants = ORDERS, []
        if self.chance(0.5):
            script_forest.go_outdoors(self, settings)
            self._orders += script_forest.MISPLAYS
        if self.chance(0.5):
            script_city.make_urban(self, settings, points)
            self._orders += script_city.MISPLAYS
        return self.from_file(smena, teams=teams, points=points, settings=settings)

    def modes(self, game):
        quest, settings = game.play.quest, game.play.quest.settings
        return {
            **one_of("order", get_args(Order), settings.order),
            **one_of("routes", get_args(Routes), settings.order == "route" and self._routes),
            **one_of("advance", get_args(Advance), settings.advance),
            **one_of("ranking", get_args(Ranking), settings.ranking),
            "credit with no signal": settings.credit_offline,
            "places": any(point.place for point in quest.points),
            "a team that applied": self.has_seen(ApplicationAccepted),
        }

    def is_ready(self, game):
        return not self.applicants or self.chance(0.3)

    def misplay_before_start(self, game):
        return script_city.apply(self, game) if self.applicants else None

    def now(self):
        return self._clock()

    def secret(self, may_know):
        return super().secret(lambda *asked: may_know(*asked) or self._typed_before_a_reset(*asked))

    def _typed_before_a_reset(self, game, actor, word):
        """A code may share its commit with a reset, and is then echoed to a team whose state has lost it."""
        attempts = (event for event in self.replay.events if isinstance(event, CodeJudged | CodeRefused))
        return any(attempt.team == seat_of(game, actor) and attempt.typed.lower() == word for attempt in attempts)

    def _point(self, number):
        rng = self.rng
        codes = [{"points": rng.randint(1, 9)} for _ in range(rng.randint(1, 3))]
        codes += rng.sample([{"points": 5, "bonus": True}, {"points": -3}], rng.randint(0, 2))
        return {
            "title": f"Point {number}",
            "transit_hint": self.secret(has_opened),
            "point_hint": self.secret(has_opened),
            "extra_hints": [{"after_s": s, "text": self.secret(has_opened)} for s in (3, 7)[: rng.randint(0, 2)]],
            "transit_s": rng.choice((0, 3, 8)),
            "round_s": rng.randint(8, 30),
            "wrong_penalty": rng.randint(0, 2),
            "needed": rng.choice((None, None, 1)),
            "codes": [code | {"value": self.secret(has_typed)} for code in codes],
        }

    def misplay(self, game):
        """An order from staff, or a code that is marked and wrong, found already, or from another point."""
        if game.status is Status.FINISHED and self.chance(0.3):
            return say(self.organiser, "open_answers", open=self.chance(0.7))
        rng, player = self.rng, self.rng.choice([each for each in self.players if seat_of(game, each.actor)])
        run = game.play.runs[seat_of(game, player.actor)]
        if run.paused_at is not None and self.chance(0.5):
            return self._let_go(run)
        if run.waited and self.chance(0.15):
            return script_forest.take_back(self, run, None)
        if run.adjustments and self.chance(0.1):
            return say(self.organiser, "undo_adjustment", team=run.name, adjustment=len(run.adjustments))
        point = (rng.choice(run.visits) if run.free else run.visit).point
        if self.chance(0.45):
            return rng.choice(self._orders)(
                self, run, rng.choice(game.play.quest.points) if self.chance(0.3) else point
            )
        if self.chance(0.1):
            return say(player, "arrive", point=point.id)
        found_at = rng.choice(game.play.quest.points)
        code = rng.choice((rng.choice(found_at.codes).value, self._rumour, self.secret(has_typed)))
        named = found_at if self.chance(0.2) else point  # a phone that has not heard of a move
        return say(player, "enter_code", point=named.id, code=rng.choice((code, code.upper())))

    def swaps(self, game):
        """While the standings are frozen, a score or a time is known only to its team and to staff."""
        yield from script_city.moved_places(game)
        if game.freeze:
            staff = [phone.actor.account for phone in self.people.signed_in if runs_it(game, phone.actor, REFEREES)]
            for run in game.play.runs.values():
                knowing = [*staff, *game.seating.accounts_at[run.id]]
                yield patch.multiple(run, score=run.score + 100, manual_s=run.manual_s + 100), knowing

    def chores(self, game):
        yield from super().chores(game)
        for run in game.play.runs.values():
            if game.status is Status.ACTIVE and run.paused_at is not None:
                yield self._let_go(run)
            elif game.status is Status.ACTIVE and run.on_route and run.deadline is None:
                yield say(self.organiser, "skip_point", team=run.name, point=run.visit.point.id)

    def _let_go(self, run):
        return say(self.organiser, "reinstate_team" if run.disqualified else "resume", team=run.name)


SCRIPT = DozorScript
