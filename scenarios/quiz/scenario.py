"""The game as the engine runs it."""

from collections.abc import Collection, Sequence

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Json, Lens, Logins, Rng, Scenario
from scenarios.events import Event
from scenarios.quiz import answering, bots, entering, evolving, judging, pacing, publishing, staff_views, views
from scenarios.quiz import commands as sent
from scenarios.quiz.content import Content, problems
from scenarios.quiz.events import (
    Answered,
    AutoplaySet,
    ClockStarted,
    GuestRenamed,
    Joined,
    KeyCorrected,
    PaperMarked,
    QuestionClosed,
    QuestionWithdrawn,
    Ruled,
)
from scenarios.quiz.play import Play
from scenarios.quiz.shapes import QuizMe, QuizPublic, QuizStaff
from scenarios.refusals import Text
from scenarios.state import Actor, Game, Placing, Role, Side, Status
from scenarios.views import staff_role

CORRECTIONS = (sent.JudgeAnswer, sent.MarkPaper, sent.MarkPapers, sent.CorrectKey, sent.WithdrawQuestion)


class HallQuiz(Scenario[Play, Content]):
    commands = (
        sent.JoinQuiz,
        sent.AnswerQuestion,
        sent.NextStep,
        sent.AskQuestion,
        sent.CloseQuestion,
        sent.ShowAnswer,
        sent.ShowTable,
        sent.SetAutoplay,
        sent.JudgeAnswer,
        sent.MarkPaper,
        sent.MarkPapers,
        sent.CorrectKey,
        sent.WithdrawQuestion,
        sent.RenameGuest,
        sent.RemoveGuest,
        sent.PublishQuiz,
    )
    counts_seconds = True

    def new_play(self) -> Play:
        return Play()

    def play_after_reset(self, play: Play) -> Play:
        """The steps go on counting, so that a tap from before the reset moves nothing."""
        return Play(sides=play.sides, step=play.step + 1)

    def problems(self, content: Content) -> list[Text]:
        return list(problems(content))

    def publish(self, game: Game[Play], content: Content) -> Sequence[Event]:
        return publishing.announce(game, content)

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return pacing.begin(game, now)

    def stop(self, game: Game[Play], now: int) -> Sequence[Event]:
        running = game.play.running
        return [QuestionClosed(question=running.number, deadline=None)] if running else []

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        if isinstance(command.body, sent.AnswerQuestion):
            return Decision(answering.answer(game, command.actor.account, command.body, now))
        if isinstance(command.body, CORRECTIONS):
            return Decision(_correct(game, command, now))
        return Decision(_lead(game, command, now, rng))

    def next_deadline(self, game: Game[Play]) -> int | None:
        play = game.play
        return play.opened_at + play.bot_turns[0].after_ms if play.bot_turns else play.deadline

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        play = game.play
        if play.bot_turns and (asked := play.current):
            seat = play.bot_turns[0].seat
            return answering.take(play, asked, seat, bots.answer(asked, Bot(seat, str, bots.OPPONENTS_SKILL), rng), now)
        return pacing.take_next_step(game, now, rng)

    def evolve(self, game: Game[Play], event: Event) -> None:
        evolving.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        play.opened_at += by_ms
        if play.deadline is not None:
            play.deadline += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        play = game.play
        match event:
            case Answered():
                return Audiences(counters=True, seats={event.seat})
            case Joined():
                return Audiences(counters=True)
            case GuestRenamed():
                return Audiences(public=True, staff=True, seats={event.seat})
            case AutoplaySet() | ClockStarted() | QuestionClosed():
                return Audiences(public=True, staff=True)
            case Ruled() | KeyCorrected() if play.numbered(event.question).state != "revealed":
                return Audiences(staff=True)
            case PaperMarked() if all(play.numbered(mark.question).state != "revealed" for mark in event.marks):
                return Audiences(staff=True, counters=True)
            case QuestionWithdrawn() if play.numbered(event.question).state == "waiting":
                return Audiences(staff=True)
        return Audiences.everyone()

    def public_view(self, game: Game[Play], lens: Lens) -> QuizPublic:
        return views.public_view(game, lens)

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> QuizMe:
        return views.side_view(game, seat, lens)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> QuizStaff:
        return staff_views.staff_view(game, role, lens)

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        """The public view keeps to the frozen table by itself, since a placing has no login in it."""
        return {"standings": []} if public["phase"] == "podium" else {}

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        tally, sides = game.play.tally, game.play.sides
        seats = views.best_first(game.play, tally)
        return [Placing(seat, tally.place_of(seat), tally.score_of(seat), sides.own_name(seat)) for seat in seats]

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        sides, at = game.play.sides, game.seating.accounts_at
        ids = {seat: team.id for seat, team in sides.teams.items()}
        return [Side(seat, at.get(seat, ()), sides.own_name(seat), ids.get(seat)) for seat in sides]

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)

    def describe(self, game: Game[Play], body: Body) -> Text | None:
        """The one button is logged as what it did."""
        asked = game.play.current
        did = {"open": sent.ASKED, "closed": sent.CLOSED, "answer": sent.ANSWER_SHOWN}.get(game.play.phase)
        if isinstance(body, sent.NextStep) and asked and did:
            return did(number=asked.number)
        return body.describe()

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        if status is not Status.FINISHED or game.status is not Status.ACTIVE:
            return ()
        kept = [each for each in game.play.questions if not each.withdrawn]
        texts = []
        if left := sum(each.state == "waiting" for each in kept):
            texts.append(Text("Questions that will not be asked: %(count)s.", count=left))
        if hidden := sum(each.state not in ("waiting", "revealed") for each in kept):
            texts.append(
                Text("Questions that will count though their answers were not shown: %(count)s.", count=hidden)
            )
        if any(each.unjudged for each in kept if not each.is_running):
            texts.append(Text("Answers that nobody has judged count as wrong. You can judge them afterwards."))
        return texts

    def media(self, game: Game[Play], actor: Actor) -> Collection[str]:
        return views.media(game.play, with_keys=staff_role(game, actor) is not None)


def _correct(game: Game[Play], command: Command, now: int) -> Sequence[Event]:
    judging.require_judge(game, command.actor)
    match body := command.body:
        case sent.JudgeAnswer():
            return judging.judge(game, body)
        case sent.MarkPaper():
            return judging.mark(game, [body], command.login, now)
        case sent.MarkPapers():
            return judging.mark(game, body.cells, command.login, now)
        case sent.CorrectKey():
            return judging.correct_key(game, body)
        case sent.WithdrawQuestion():
            return judging.withdraw(game, body, now)
    raise NotImplementedError(type(body))


def _lead(game: Game[Play], command: Command, now: int, rng: Rng) -> Sequence[Event]:
    match body := command.body:
        case sent.NextStep():
            return pacing.press_next(game, body, now, rng)
        case sent.AskQuestion():
            return pacing.ask(game, body.question, now, rng)
        case sent.CloseQuestion():
            return pacing.close(game, body.question, now)
        case sent.ShowAnswer():
            return pacing.show_answer(game, body.question, now)
        case sent.ShowTable():
            return pacing.show_table(game, now)
        case sent.SetAutoplay():
            return pacing.set_autoplay(game, body.on, now)
        case sent.PublishQuiz() if command.draft:
            return publishing.publish_edits(game, command.draft.content)
    return _enter(game, command, now)


def _enter(game: Game[Play], command: Command, now: int) -> Sequence[Event]:
    match body := command.body:
        case sent.JoinQuiz():
            return entering.join(game, command.actor.account, now)
        case sent.JoinAsGuest():
            return entering.join_as_guest(game, command.actor.account, body.name, now)
        case sent.RenameGuest():
            return entering.rename(game, body)
        case sent.RemoveGuest():
            return entering.remove(game, body.team, command.login)
        case sent.UpdateTeams():
            return entering.update_teams(game, body.teams)
    raise NotImplementedError(type(body))
