"""The game as the engine runs it."""

from collections.abc import Sequence

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Lens, Placing, Rng, Scenario, reseat
from scenarios.duel import bots, play, rules, shapes, views
from scenarios.duel.commands import Guess, Leave
from scenarios.duel.events import Guessed, Paired, Pairing
from scenarios.duel.play import Play, turns_won
from scenarios.events import Event
from scenarios.state import Game, Role


class Duel(Scenario[Play, Pairing]):
    commands = (Guess, Leave)

    def new_play(self) -> Play:
        return Play()

    def publish(self, game: Game[Play], content: Pairing) -> Sequence[Event]:
        return [Paired(pairing=content), *reseat(game.seating, ((player, [player]) for player in content.players))]

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.begin_turn(game.play, now, rng)

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        match body := command.body:
            case Guess():
                return Decision(rules.guess(game, command.actor.account, body, now, rng))
            case Leave():
                return Decision(rules.leave(game, command.actor.account))
        raise NotImplementedError(type(body))

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)

    def next_deadline(self, game: Game[Play]) -> int | None:
        return game.play.deadline

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.judge_turn(game.play, game.play.guesses, now, rng)

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        if play.deadline is not None:
            play.deadline += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        return Audiences(seats={event.account}) if isinstance(event, Guessed) else Audiences.everyone()

    def public_view(self, game: Game[Play], lens: Lens) -> shapes.Public:
        return views.public_view(game, lens)

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> shapes.Me:
        return views.player_view(game, seat, lens)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> shapes.Staff:
        return {}

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        return [
            Placing(account, place=2 if outcome == "lost" else 1, score=turns_won(game.play.history, account))
            for account, outcome in rules.final_outcomes(game.play).items()
        ]
