"""The game as the engine runs it."""

from collections.abc import Collection, Mapping, Sequence

from scenarios.commands import Access, Body
from scenarios.contract import Audiences, Bot, Command, Decision, Json, Lens, Logins, Placing, Rng, Scenario, reseat
from scenarios.dozor import afterwards, applying, board, bots, deciding, play, route, shapes, telling, views
from scenarios.dozor import commands as sent
from scenarios.dozor.combinations import conflicts
from scenarios.dozor.events import (
    ApplicationClosed,
    Applied,
    CodeJudged,
    HelpAnswered,
    HelpCalled,
    QuestPublished,
    QuestStopped,
    SuspectDismissed,
    TeamEvent,
    TeamRenamed,
)
from scenarios.dozor.play import Play
from scenarios.dozor.quest import Quest, problems
from scenarios.dozor.run import Run
from scenarios.dozor.solo import SkipAhead, skip_ahead
from scenarios.events import ClockSetBack, Event
from scenarios.refusals import Text
from scenarios.state import Actor, Game, Role, Side, Status, Timed


class Dozor(Scenario[Play, Quest]):
    commands = (
        sent.EnterCode,
        sent.Arrive,
        sent.BuyHint,
        sent.CallForHelp,
        sent.AnswerHelp,
        sent.AddTime,
        sent.TakeTime,
        sent.SkipPoint,
        sent.WithdrawPoint,
        sent.EnterForTeam,
        sent.AcceptCode,
        sent.DismissSuspect,
        sent.Publish,
        sent.AdjustScore,
        sent.AdjustTime,
        sent.UndoAdjustment,
        sent.TakeBackCode,
        sent.LetIn,
        sent.DisqualifyTeam,
        sent.ReinstateTeam,
        sent.Apply,
        sent.WithdrawApplication,
        sent.AcceptApplication,
        sent.DeclineApplication,
        sent.OpenAnswers,
    )
    pauses_teams = True

    def new_play(self) -> Play:
        return Play()

    def play_after_reset(self, play: Play) -> Play:
        return Play(applications=play.applications)

    def problems(self, content: Quest) -> list[Text]:
        return [*problems(content), *conflicts(content)]

    def publish(self, game: Game[Play], content: Quest) -> Sequence[Event]:
        seats = ((team.id, team.players) for team in content.teams)
        return [QuestPublished(quest=content), *reseat(game.seating, seats)]

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return [*applying.left_unanswered(game), *route.start(game, now)]

    def stop(self, game: Game[Play], now: int) -> Sequence[Event]:
        return [QuestStopped(at=now)]

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        if isinstance(command.body, SkipAhead):
            return Decision(skip_ahead(game, command.body, self.next_deadline(game), now))
        run = self._run_meant(game, command.body)
        decision = deciding.for_team(game, run, command, now) if run else deciding.for_quest(game, command, now)
        if command.body.access is Access.ANYONE:
            return decision
        return Decision(
            [*decision.events, *telling.notices(game.play, command.body, decision.events)], decision.outcome
        )

    def _run_meant(self, game: Game[Play], body: Body) -> Run | None:
        if isinstance(body, sent.TeamOrder) and body.team_id in game.play.runs:
            return game.play.runs[body.team_id]
        team = getattr(body, "team", None)
        return None if team is None else game.play.runs[self.team_seat(game, team)]

    def describe(self, game: Game[Play], body: Body) -> Text | None:
        text = body.describe()
        if text and (run := self._run_meant(game, body)):
            text = text.with_values(team=run.name)
        if text and isinstance(body, sent.AcceptApplication):
            return text.with_values(team=game.play.applications.by_number[body.application].made.team_name)
        if text and isinstance(point := text.values.get("point"), int) and point in game.play.quest.point_by_id:
            return text.with_values(point=game.play.quest.point_by_id[point].title)
        return text

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        if status is not Status.ACTIVE:
            return route.cut_short(game) if status is Status.FINISHED else []
        losses = []
        if game.timed_start is not None and game.paused_at is None:
            losses.append(
                Text("Its start time has not come. Teams will get their first hint, and their clocks will run.")
            )
        if applying.to_answer(game):
            losses.append(Text("Applications that still wait get no answer."))
        return losses

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, now, rng)

    def next_deadline(self, game: Game[Play]) -> int | None:
        game.play.known_deadline = known = game.play.known_deadline or (route.next_deadline(game.play),)
        return known[0]

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return route.at_deadline(game, now)

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)
        if not isinstance(event, CodeJudged):
            game.play.known_deadline = None
        if isinstance(event, ClockSetBack):
            for run in game.play.runs.values():
                run.set_back(event.by_ms)

    def shift(self, play: Play, by_ms: int) -> None:
        play.known_deadline = None
        for run in play.runs.values():
            run.shift(by_ms)
        if play.wait:
            play.wait.deadline += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        match event:
            case HelpCalled() | HelpAnswered():
                return Audiences(staff=True, seats={event.team})
            case SuspectDismissed() | Applied() | ApplicationClosed():
                return Audiences(staff=True)
            case TeamEvent() if not isinstance(event, TeamRenamed):
                return Audiences(counters=True, seats={event.team})
        return Audiences.everyone()

    def public_view(self, game: Game[Play], lens: Lens) -> shapes.Public:
        return {**views.public_view(game), **views.wait_view(game, lens)}

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> shapes.Me:
        return views.team_view(game, game.play.runs[seat], lens)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> shapes.Staff:
        return board.staff_view(game, role, lens)

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        return play.standings(game.play)

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        reasons = {line["team"]: line.get("disqualified") for line in public["standings"]}
        return {"standings": [views.standing(each, reasons.get(each.team)) for each in placings], "tie_breaks": []}

    def times(self, game: Game[Play]) -> Mapping[int, Timed]:
        return {each.seat: each.timed for each in play.standings(game.play) if each.timed}

    def disqualified(self, game: Game[Play]) -> Collection[int]:
        return {run.id for run in game.play.runs.values() if run.disqualified}

    def took_no_part(self, game: Game[Play]) -> Collection[int]:
        """All, if none has gained anything. Otherwise a team that found nothing cannot be told from an absent one."""
        gained = any((each.score or 0) > 0 or (each.timed and each.timed.solved) for each in self.results(game))
        return () if gained else game.play.runs.keys()

    def why_disqualified(self, game: Game[Play], seat: int) -> str | None:
        return views.why_disqualified(game.play.runs[seat])

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        at = game.seating.accounts_at
        return [Side(run.id, at.get(run.id, ()), run.name, team=run.id) for run in game.play.runs.values()]

    def media(self, game: Game[Play], actor: Actor) -> Collection[str]:
        run = game.play.runs.get(game.seating.seat_of.get(actor.account, 0))
        if run and game.play.answers_open:
            return set(afterwards.all_media(game.play.quest))
        return set(views.earned_media(run)) if run else ()
