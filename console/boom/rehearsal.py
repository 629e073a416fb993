"""Bots fill a quiz's table and answer in turn."""

from collections import Counter
from collections.abc import Iterator

from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Place, Stage
from scenarios.boom.quiz import Quiz
from scenarios.contract import Json
from scenarios.refusals import Text

READ_A_SECOND = 20  # characters
THINKING_MS = (1000, 6000)


def play(stage: Stage) -> None:
    quiz: Quiz = stage.content
    report = stage.report
    report.basis = Text("Bots read %(speed)s characters a second, and then think a little.", speed=READ_A_SECOND)
    report.cautions += _cautions(quiz)
    stage.announce()
    bots = {} if quiz.names else {stage.login(bot): bot for bot in range(1, quiz.settings.seats + 1)}
    stage.gather(bots.values())
    stage.start()
    while stage.running:
        if (public := stage.public())["phase"] == "asking":
            _answer(stage, bots.get(public["turn"]), public)
        else:
            stage.wait_until(public["deadline"])
    winners = (public := stage.public())["winners"]
    stage.tell(Text("%(name)s wins.", name=", ".join(winners)) if winners else Text("Nobody wins."))
    report.places = sorted(
        Place(1 if p["name"] in winners else 2, p["name"], p["right"], Text("Mistakes: %(count)s", count=p["mistakes"]))
        for p in public["players"]
    )


def _answer(stage: Stage, bot: int | None, public: Json) -> None:
    question, rng = public["question"], stage.rng
    values = {"name": public["turn"], "question": question["text"]}
    reading_ms = len(question["text"] + "".join(question["answers"])) * 1000 // READ_A_SECOND
    ready_at = stage.now + reading_ms + rng.randint(*THINKING_MS) // (3 if public["penalties"] else 1)
    stage.wait_until(min(ready_at, public["deadline"]))
    if ready_at >= public["deadline"]:
        stage.tell(Text("%(name)s runs out of time: %(question)s", **values))
    elif (answer := stage.choose(bot)) and stage.send(bot, answer) == "right":
        stage.tell(Text("%(name)s is right: %(question)s", **values))
    else:
        stage.tell(Text("%(name)s is wrong: %(question)s", **values))


def _cautions(quiz: Quiz) -> Iterator[Text]:
    for text, count in Counter(question.text for question in quiz.questions).items():
        if count > 1:
            yield Text("This question is in the set more than once: %(question)s", question=text)
    for question in quiz.questions:
        if len({answer.text for answer in question.answers}) < len(question.answers):
            yield Text("Two answers are the same: %(question)s", question=question.text)
    long = sum(len(question.text) > READ_A_SECOND * quiz.settings.penalty_s for question in quiz.questions)
    if long and quiz.settings.seats > 1:
        yield Text("Questions too long to read in the time of a penalty: %(count)s.", count=long)


REHEARSAL = Rehearsal(play=play, asks="skill")
