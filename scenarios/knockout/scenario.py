"""The game as the engine runs it."""

from collections.abc import Collection, Sequence

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Json, Lens, Logins, Placing, Rng, Scenario
from scenarios.events import Event, Seated
from scenarios.knockout import bots, play, rules, shapes, views
from scenarios.knockout.commands import Choose, JoinKnockout, OpenJoining
from scenarios.knockout.events import Chose, ChosenAtRandom, JoiningOpened, Show, ShowPublished
from scenarios.knockout.play import Play
from scenarios.refusals import Text
from scenarios.state import Game, Role, Status


class Knockout(Scenario[Play, Show]):
    commands = (JoinKnockout, Choose, OpenJoining)
    # Those who joined a trial run must not take the first places of the real one.
    reset_keeps_entrants = False

    def new_play(self) -> Play:
        return Play()

    def publish(self, game: Game[Play], content: Show) -> Sequence[Event]:
        events: list[Event] = [ShowPublished(show=content)]
        if content.practice_for is not None:
            events.append(Seated(seat=content.practice_for, accounts=[content.practice_for]))
        return events

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.start(game, now, rng)

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        match body := command.body:
            case Choose():
                return Decision(rules.choose(game, command.actor.account, body))
            case JoinKnockout():
                return Decision(rules.join(game, command.actor.account))
            case OpenJoining():
                return Decision(rules.open_joining(game, now))
        raise NotImplementedError(type(body))

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)

    def next_deadline(self, game: Game[Play]) -> int | None:
        return rules.next_deadline(game)

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return rules.at_deadline(game, now, rng)

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        if play.deadline is not None:
            play.deadline += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        match event:
            case Chose():
                return Audiences(seats={event.account})
            case ChosenAtRandom():
                # The change of phase reaches those still in. Whoever lost to a player who lapses sees the new name.
                lapsed = {account for account, _ in event.choices}
                out = (each for each in game.play.contestants.items() if each[1].place is not None)
                return Audiences(seats={account for account, loser in out if loser.pair.winner in lapsed})
            case JoiningOpened():
                return Audiences(public=True, staff=True)
        if not game.play.pairs:
            return Audiences.everyone()
        return Audiences(public=True, staff=True, seats={account for p in game.play.pairs for account in p.players})

    def public_view(self, game: Game[Play], lens: Lens) -> shapes.Public:
        return views.public_view(game, lens)

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> shapes.Me:
        return views.player_view(game, seat, lens)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> shapes.Staff:
        return views.staff_view(game, lens)

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        return rules.consequences(game, status)

    def holds(self, game: Game[Play], seat: int) -> bool:
        contestant = game.play.contestants.get(seat)
        return contestant is not None and contestant.place is None

    def only_watches(self, game: Game[Play], seat: int) -> bool:
        return bool(game.play.contestants) and not self.holds(game, seat)

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        return {"winner": None, "pairs": []} if public["phase"] == "over" else {}

    def took_no_part(self, game: Game[Play]) -> Collection[int]:
        """All, if it ended before any round was judged."""
        contestants = game.play.contestants
        return () if game.play.champion or any(each.place for each in contestants.values()) else contestants.keys()

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        """If the organiser ends it early, nobody is first, and those still in share second place."""
        champion = game.play.champion
        return [Placing(a, 1 if a == champion else c.place or 2) for a, c in game.play.contestants.items()]
