"""Bots join a knockout, and hide and guess at random."""

from console.preparing.rehearsal.hook import Rehearsal
from console.preparing.rehearsal.stage import Stage
from scenarios.refusals import Text

ROLE_AT = {"hiding": "hider", "guessing": "guesser"}


def play(stage: Stage) -> None:
    report, bots = stage.report, range(1, stage.cast.bots + 1)
    report.basis = Text("The length is exact for this many players. Who wins is chance.")
    stage.announce()
    stage.gather(bots)
    stage.start()
    playing = [bot for bot in bots if stage.me(bot)["standing"] == "playing"]
    if len(playing) < len(bots):
        text = Text(
            "Only the first %(playing)s of %(joined)s get to play. The rules have a choice “Everyone plays”.",
            playing=len(playing),
            joined=len(bots),
        )
        report.cautions.append(text)
    while stage.running:
        public = stage.public()
        if public["phase"] == "hiding":
            playing = [bot for bot in playing if stage.me(bot)["standing"] == "playing"]
            stage.tell(Text("Round %(round)s begins. Players: %(count)s.", round=public["round"], count=len(playing)))
        if public["phase"] in ROLE_AT:
            stage.move_all(playing)
        stage.wait_until(public["deadline"])
    report.places = stage.places()
    stage.tell(Text("%(name)s wins.", name=report.places[0].name))


REHEARSAL = Rehearsal(play=play)
