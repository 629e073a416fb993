"""A rehearsal: bots give every mark, and a timetable takes as long as it will on the day."""

from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Stage
from scenarios.judged import rotation
from scenarios.refusals import Text


def play(stage: Stage) -> None:
    report, contest = stage.report, stage.content
    report.basis = Text("Bots stand in for the judges, and give marks at random.")
    stage.announce()
    stage.start()
    stage.tell(Text("The game begins."))
    turns, turn_ms = rotation.turns_in(stage.game.play.plan), rotation.turn_ms(contest.settings)
    for turn in range(turns):
        stage.wait_until(turn * turn_ms)
        stage.tell(Text("Stop %(turn)s of %(turns)s", turn=turn + 1, turns=turns))
        stage.wait_until(stage.now + contest.settings.station_s * 1000)
    while stage.running and stage.move(None):
        pass
    report.moves, report.places = len(stage.game.play.changes), stage.places()
    stage.tell(Text("%(name)s wins.", name=", ".join(each.name for each in report.places if each.place == 1)))


REHEARSAL = Rehearsal(play=play, asks="skill")
