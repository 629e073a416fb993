from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from scenarios.tug.commands import Pull, PullFor
from scenarios.tug.events import Pulled, Rope, RopeLaid
from scenarios.tug.shapes import TugLine, TugMe, TugPublic, TugStaff

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Lens, Rng, Scenario, reseat
from scenarios.events import Event, StatusChanged
from scenarios.lifecycle import require_active
from scenarios.ranking import ranked
from scenarios.refusals import Forbidden, Text
from scenarios.state import Game, Placing, Role, Side, Status


@dataclass
class Play:
    rope: Rope = field(default_factory=Rope)
    pulls: Counter[int] = field(default_factory=Counter)
    cheer: str | None = None


class Tug(Scenario[Play, Rope]):
    commands = (Pull, PullFor)

    def new_play(self) -> Play:
        return Play()

    def problems(self, content: Rope) -> list[Text]:
        return [] if content.teams else [Text("Add at least one team.")]

    def publish(self, game: Game[Play], content: Rope) -> Sequence[Event]:
        return [RopeLaid(rope=content), *reseat(game.seating, content.players.items())]

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return []

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        require_active(game)
        match command.body, game.seating.seat_of.get(command.actor.account):
            case PullFor(team=team), _:
                pulled = Pulled(seat=self.team_seat(game, team))
            case Pull(cheer=cheer), int(seat):
                pulled = Pulled(seat=seat, cheer=cheer)
            case _:
                raise Forbidden("not_playing", Text("You are not an entrant here."))
        has_won = game.play.pulls[pulled.seat] + 1 == game.play.rope.target
        return Decision([pulled, StatusChanged(status=Status.FINISHED)] if has_won else [pulled])

    def next_deadline(self, game: Game[Play]) -> int | None:
        return None

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return []

    def evolve(self, game: Game[Play], event: Event) -> None:
        match event:
            case RopeLaid():
                game.play.rope = event.rope
            case Pulled():
                game.play.pulls[event.seat] += 1
                game.play.cheer = event.cheer or game.play.cheer

    def shift(self, play: Play, by_ms: int) -> None:
        """It has no clock."""

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        return Audiences(public=True)

    def public_view(self, game: Game[Play], lens: Lens) -> TugPublic:
        lines = [TugLine(team=each.team or "", score=each.score or 0, place=each.place) for each in self.results(game)]
        return {"standings": lines, "cheer": game.play.cheer}

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> TugMe:
        return {"team": game.play.rope.teams[seat]}

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> TugStaff:
        return {}

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        at = game.seating.accounts_at
        return [Side(seat, at.get(seat, ()), name, team=seat) for seat, name in game.play.rope.teams.items()]

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        teams, pulls = game.play.rope.teams, game.play.pulls
        places = ranked({seat: pulls[seat] for seat in teams})
        return [Placing(seat, place, pulls[seat], teams[seat]) for seat, place in places.items()]

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        if game.status is not Status.ACTIVE:
            return None
        if bot.account is None:
            return PullFor(team=rng.choice(list(game.play.rope.teams.values())))
        return Pull() if bot.account in game.seating.seat_of else None
