"""A judged event as the engine runs it."""

from collections.abc import Sequence
from dataclasses import replace

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Json, Lens, Logins, Rng, Scenario
from scenarios.events import Event
from scenarios.judged import bots, contest, marking, play, publishing, rotation, scoring, unfinished, views
from scenarios.judged.commands import AppointJudge, DismissJudge, Mark, MarkCells, PublishContest
from scenarios.judged.contest import JUDGE_SEATS, Contest
from scenarios.judged.events import Begun, CellEvent, JudgeAppointed, JudgeDismissed
from scenarios.judged.play import Play
from scenarios.judged.shapes import JudgedMe, JudgedPublic, JudgedStaff
from scenarios.judged.values import number_or_none, written
from scenarios.points import to_hundredths
from scenarios.refusals import Text
from scenarios.state import Game, Placing, Role, Side, Status


class Judged(Scenario[Play, Contest]):
    commands = (Mark, MarkCells, PublishContest)

    def new_play(self) -> Play:
        return Play()

    def play_after_reset(self, play: Play) -> Play:
        """The judges' cards are printed, and go on working."""
        return Play(judges={number: replace(judge) for number, judge in play.judges.items()})

    def problems(self, content: Contest) -> list[Text]:
        return contest.problems(content)

    def publish(self, game: Game[Play], content: Contest) -> Sequence[Event]:
        return publishing.published(game, content, rotation.planned(content))

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return [Begun(at=now)]

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        match body := command.body:
            case Mark():
                return marking.mark(game, command, body, now + command.paused_ms)
            case MarkCells():
                return marking.mark_cells(game, command, body, now + command.paused_ms)
            case AppointJudge():
                return Decision(publishing.appointed(game, body))
            case DismissJudge():
                return Decision(publishing.dismissed(game, body))
        assert command.draft is not None
        return Decision(publishing.republished(game, command.draft.content, now, command.login))

    def next_deadline(self, game: Game[Play]) -> int | None:
        """Pages work the timetable's turns out themselves, since a judge's phone must do so with no signal."""
        return None

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return []

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        """Only a pause moves the timetable, in `evolve`: children walk on while the server is away."""

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        match event:
            case CellEvent():
                judges = {judge.seat for judge in game.play.judges_at(event.station)}
                return Audiences(public=True, staff=True, seats={*judges, game.play.sides[event.seat].players_seat})
            case JudgeAppointed() | JudgeDismissed():
                return Audiences(public=True, staff=True, seats={JUDGE_SEATS + event.judge})
        return Audiences.everyone()

    def public_view(self, game: Game[Play], lens: Lens) -> JudgedPublic:
        return views.public(game.play, lens)

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> JudgedMe:
        return views.seat(game.play, seat, lens)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> JudgedStaff:
        return views.staff(game.play, lens)

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        """A single person has no name in a placing."""
        names = {side["id"]: side["team"] for side in public["sides"]}
        shown = [each for each in placings if each.seat in names]
        return {"standings": [{"team": names[p.seat], "score": p.score, "place": p.place} for p in shown]}

    def only_watches(self, game: Game[Play], seat: int) -> bool:
        """Only a route needs the phone. Daily marks run all shift, and must not head the home page before a quest."""
        return not game.play.plan

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        return [Side(side.seat, side.accounts, side.name, side.team) for side in game.play.contest.sides]

    def team_seat(self, game: Game[Play], name: str) -> int:
        """A message to an act goes to its team."""
        teams = {side.team_name: side.players_seat for side in game.play.contest.sides}
        return teams.get(name) or game.play.sides[super().team_seat(game, name)].players_seat

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        return [
            Placing(seat, place, number_or_none(scoring.tally(game.play, seat).total), game.play.sides[seat].name)
            for seat, place in scoring.places(game.play).items()
        ]

    def written_score(self, game: Game[Play], score: float) -> str | None:
        settings = game.play.contest.settings
        if settings.unit == "time":
            return written(to_hundredths(score), "time")
        return "" if settings.preset == "places" else None

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        return unfinished.consequences(game.play, status, login)

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)
