"""Bots play a quiz while a made-up host reads it out, to tell how long the evening will take."""

from collections import Counter
from collections.abc import Iterator

from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Stage
from scenarios.quiz.commands import MarkPaper, NextStep
from scenarios.quiz.content import Content
from scenarios.quiz.play import Play
from scenarios.refusals import Text

READ_A_SECOND = 14  # characters, aloud
BETWEEN_STEPS_S = 5
TABLE_S = 15
SINGLES = 12
SLOWEST_ANSWER = 0.8  # of the question's time


def play(stage: Stage) -> None:
    content: Content = stage.content
    report = stage.report
    report.basis = Text("The host reads %(speed)s characters a second, and takes no breaks.", speed=READ_A_SECOND)
    report.cautions += _cautions(content)
    stage.announce()
    stage.gather(() if content.teams else range(1, SINGLES + 1))
    stage.start()
    quiz: Play = stage.game.play
    while stage.running:
        step = quiz.step
        if quiz.phase == "open":
            _answer(stage, quiz)
        _tell(stage, quiz)
        if quiz.step == step and quiz.deadline is not None:
            stage.wait_until(quiz.deadline)
        elif quiz.step == step:
            stage.wait_until(stage.now + 1000 * _host_takes_s(quiz))
            stage.send(None, NextStep(step=step))
    report.places = stage.places()


def _answer(stage: Stage, quiz: Play) -> None:
    """One phone of each side answers. Slips are ticked at once."""
    assert quiz.current
    asked, opened_at, phones = quiz.current, stage.now, stage.game.seating.accounts_at
    seats = [seat for seat in quiz.sides if seat not in quiz.sides.bots]
    slowest_ms = round(asked.time_s * 1000 * SLOWEST_ANSWER)
    for after_ms, seat in sorted((stage.rng.randint(slowest_ms // 4, slowest_ms), seat) for seat in seats):
        stage.wait_until(opened_at + after_ms)
        if seat in phones:
            stage.move(next(iter(phones[seat])))
        else:
            right = stage.rng.random() < stage.cast.skill
            stage.send(None, MarkPaper(question=asked.number, team=quiz.sides.name(seat, stage.login), right=right))


def _tell(stage: Stage, quiz: Play) -> None:
    if quiz.phase == "round":
        stage.tell(Text("Quiz round %(number)s", number=quiz.round))
    elif quiz.phase == "reading" and (asked := quiz.current):
        stage.tell(Text("Question %(number)s: %(fault)s", number=asked.number, fault=asked.question.text))


def _host_takes_s(quiz: Play) -> int:
    if quiz.current is None:
        return TABLE_S if quiz.phase == "table" else BETWEEN_STEPS_S
    question = quiz.current.question
    words = {"reading": question.text + "".join(each.text for each in question.answers), "answer": question.comment}
    return BETWEEN_STEPS_S + len(words.get(quiz.phase, "")) // READ_A_SECOND


def _cautions(content: Content) -> Iterator[Text]:
    for text, count in Counter(question.text for question in content.questions).items():
        if count > 1:
            yield Text("This question is asked more than once: %(question)s", question=text)
    for question in content.questions:
        if len({answer.text for answer in question.answers}) < len(question.answers):
            yield Text("Two answers are the same: %(question)s", question=question.text)
    if content.settings.scoring == "speed" and any(not team.players for team in content.teams):
        yield Text("Speed counts here, so teams on paper get only half the points for a right answer.")


REHEARSAL = Rehearsal(play=play, asks="skill")
