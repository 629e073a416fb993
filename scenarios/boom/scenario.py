"""The game as the engine runs it."""

from collections.abc import Sequence

from scenarios.boom import bots, play, rules, seats, shapes, views
from scenarios.boom.commands import EndQuiz, GiveAnswer, JoinTable, LeaveTable
from scenarios.boom.events import QuizPublished
from scenarios.boom.play import Play
from scenarios.boom.quiz import Quiz, problems
from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Lens, Placing, Rng, Scenario, no_teams
from scenarios.events import Event
from scenarios.lifecycle import require_active
from scenarios.refusals import Text
from scenarios.state import Game, Role, Side, Status


class Boom(Scenario[Play, Quiz]):
    commands = (JoinTable, LeaveTable, GiveAnswer, EndQuiz)

    def new_play(self) -> Play:
        return Play()

    def play_after_reset(self, play: Play) -> Play:
        return Play(question_id=play.question_id)

    def problems(self, content: Quiz) -> list[Text]:
        return list(problems(content))

    def publish(self, game: Game[Play], content: Quiz) -> Sequence[Event]:
        return [QuizPublished(quiz=content), *seats.keep_those_who_fit(game, content)]

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.start(game, now, rng)

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        match body := command.body:
            case JoinTable():
                return Decision(seats.join(game, command.actor.account))
            case LeaveTable():
                return Decision(seats.leave(game, command.actor.account))
            case GiveAnswer():
                return rules.answer(game, command.actor, body, now)
            case EndQuiz():
                require_active(game)
                return Decision(rules.finish("stopped"))
        raise NotImplementedError(type(body))

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)

    def next_deadline(self, game: Game[Play]) -> int | None:
        return game.play.deadline if game.status is Status.ACTIVE else None

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.at_deadline(game.play, now)

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        if play.deadline is not None:
            play.deadline += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        return Audiences(public=True)

    def public_view(self, game: Game[Play], lens: Lens) -> shapes.Public:
        return views.public_view(game, lens)

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> shapes.Me:
        return {"name": views.name(game.play, seat, lens)}

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> shapes.Staff:
        """Staff get no answers ahead: theirs is often the very screen that the players look at."""
        return {}

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        return [Side(seat, name=name) for seat, name in enumerate(game.play.quiz.names)] or super().sides(game)

    def team_seat(self, game: Game[Play], name: str) -> int:
        """The names on a shared device have no page of their own, where a message could reach them."""
        raise no_teams()

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        """After a loss nobody is first."""
        winners, names = game.play.winners, dict(enumerate(game.play.quiz.names))
        return [Placing(p.seat, 1 if p.seat in winners else 2, p.right, names.get(p.seat)) for p in game.play.players]
