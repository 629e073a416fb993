"""Staff's corrections: rulings, paper marks, a new key, and withdrawing a question. All work after the finish."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from scenarios.contract import Logins
from scenarios.events import Event
from scenarios.lifecycle import game_over
from scenarios.notices import tell
from scenarios.questions import written_faults
from scenarios.quiz import entering, pacing, scores
from scenarios.quiz.asked import Asked, with_mark
from scenarios.quiz.commands import CorrectKey, JudgeAnswer, PaperCell, WithdrawQuestion
from scenarios.quiz.events import KeyCorrected, Mark, PaperMarked, QuestionWithdrawn, Ruled
from scenarios.quiz.play import Play
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import Actor, Game, Role, Status
from scenarios.wording import Phrase

NOW_RIGHT = Phrase("quiz.now_right", "Your answer to question %(number)s now counts as right.")
NOW_WRONG = Phrase("quiz.now_wrong", "Your answer to question %(number)s no longer counts as right.")
NOT_COUNTED = Phrase("quiz.not_counted", "Question %(number)s was withdrawn. It counts for nobody.")
COUNTED_AGAIN = Phrase("quiz.counted_again", "Question %(number)s counts again.")


def require_judge(game: Game[Play], actor: Actor) -> None:
    if game.status is Status.CANCELLED:
        raise game_over()
    if actor.role is Role.MODERATOR and actor.account in game.seating.seat_of:
        raise Forbidden("forbidden", Text("You play in this quiz, so someone else must judge it."))


def judge(game: Game[Play], command: JudgeAnswer) -> list[Event]:
    """A ruling may come before anyone has typed the like."""
    asked = pacing.shown_question(game.play, command.question)
    if asked.question.type != "typed":
        raise Conflict("not_typed", Text("Question %(number)s takes no typed answers.", number=asked.number))
    number = asked.group_for(command.text)
    ruled = Ruled(question=asked.number, group=number, text=command.text, right=command.right)
    if (group := asked.groups.get(number)) is None:
        return [ruled]
    if group.ruling == command.right:
        return []
    after = replace(asked, groups=asked.groups | {number: replace(group, ruling=command.right)})
    return [ruled, *_told(game, asked, after)]


def mark(game: Game[Play], cells: Sequence[PaperCell], login: Logins, now: int) -> list[Event]:
    play = game.play
    seats = entering.seats_named(play, {cell.team for cell in cells}, login)
    marks = list({(cell.question, cell.team): _mark(play, cell, seats[cell.team]) for cell in cells}.values())
    events: list[Event] = [PaperMarked(marks=marks)]
    for number in sorted({each.question for each in marks}):
        asked, own = play.numbered(number), [each for each in marks if each.question == number]
        after = replace(asked)
        for each in own:
            after.marks = with_mark(after.marks, each)
        events += _told(game, asked, after)
        if all(each.seat in after.marks for each in own):
            events += pacing.close_if_all_answered(play, asked, set(after.marks), now)
    return events


def _mark(play: Play, cell: PaperCell, seat: int) -> Mark:
    """A slip has no time on it, so in `speed` it counts as given at the last moment."""
    asked = pacing.shown_question(play, cell.question)
    if cell.value is not None and (asked.question.type != "number" or cell.right is not None):
        raise Invalid("bad_answer", Text("A value is entered only for a numeric question, and in place of a mark."))
    worth = scores.worth(play.settings.scoring, asked.points, asked.time_s * 1000, asked.time_s)
    return Mark(asked.number, seat, cell.right, cell.value, worth)


def correct_key(game: Game[Play], command: CorrectKey) -> list[Event]:
    asked = pacing.shown_question(game.play, command.question)
    question, correct = asked.question, tuple(sorted(set(command.answers)))
    if question.type == "typed":
        raise Invalid("bad_answer", Text("Typed answers are corrected by judging them."))
    if not set(correct) <= set(range(len(question.answers))) or (question.answers and command.value is not None):
        raise Invalid("bad_answer", Text("Choose from the answers that are shown."))
    corrected, after = KeyCorrected(question=asked.number, correct=correct, value=command.value), replace(asked)
    after.correct_key(corrected)
    if fault := next(written_faults(after.question), None):
        raise Invalid("bad_answer", fault)
    return [] if after.question == question else [corrected, *_told(game, asked, after)]


def withdraw(game: Game[Play], command: WithdrawQuestion, now: int) -> list[Event]:
    play, asked = game.play, game.play.numbered(command.question)
    if asked.withdrawn == command.withdrawn:
        return []
    events = [pacing.closed(play, asked, now)] if asked.is_running else []
    events.append(QuestionWithdrawn(question=asked.number, withdrawn=command.withdrawn))
    if asked.state != "waiting" and (seats := _with_phones(game, sorted(asked.answered))):
        events.append(tell((NOT_COUNTED if command.withdrawn else COUNTED_AGAIN)(number=asked.number), seats=seats))
    return events


def _told(game: Game[Play], before: Asked, after: Asked) -> Iterator[Event]:
    """Only of a verdict that its side has already seen."""
    if not before.counts:
        return
    old, new = before.outcome.gains, after.worked_out().gains
    for phrase, seats in ((NOW_RIGHT, new.keys() - old.keys()), (NOW_WRONG, old.keys() - new.keys())):
        if readers := _with_phones(game, sorted(seats)):
            yield tell(phrase(number=before.number), seats=readers)


def _with_phones(game: Game[Play], seats: Iterable[int]) -> list[int]:
    return [seat for seat in seats if seat in game.seating.accounts_at]
