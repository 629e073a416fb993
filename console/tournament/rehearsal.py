"""Bots enter a tournament and report their matches, and the organiser confirms what needs it."""

from collections.abc import Iterator

from console.preparing.rehearsal.stage import Rehearsal, Stage
from scenarios.contract import Json
from scenarios.refusals import Text
from scenarios.tournament import commands
from scenarios.tournament.setup import Setup
from scenarios.tournament.views import Views

GAME_MINUTES = 10


def play(stage: Stage) -> None:
    setup: Setup = stage.content
    report, minutes = stage.report, GAME_MINUTES * (setup.best_of // 2 + 1)
    report.basis = Text(
        "A match takes %(minutes)s minutes here, and all matches that can be played at once are.", minutes=minutes
    )
    if stage.cast.bots > setup.capacity:
        text = Text("Only %(limit)s of %(count)s can enter.", limit=setup.capacity, count=stage.cast.bots)
        report.cautions.append(text)
    bots = {stage.login(bot): bot for bot in range(1, min(stage.cast.bots, setup.capacity) + 1)}
    stage.announce()
    for name, bot in bots.items():
        stage.send(bot, commands.Join(team=name if setup.team_size > 1 else None))
    if setup.check_in:
        stage.send(None, commands.OpenCheckIn())
        for bot in bots.values():
            stage.send(bot, commands.CheckIn())
    stage.start()
    confirmations = 0
    while matches := list(_played_at_once(stage)):
        stage.wait_until(stage.now + minutes * 60_000)
        confirmations += sum(_play_match(stage, match, bots) for match in matches)
    if confirmations:
        report.cautions.append(Text("Results that staff had to confirm: %(count)s.", count=confirmations))
    report.places = stage.places()


def _played_at_once(stage: Stage) -> Iterator[Json]:
    busy: set[str] = set()
    for match in Views(stage.game, stage.lens).bracket()["matches"]:
        if match["state"] == "ready" and busy.isdisjoint(match["sides"]):
            busy.update(match["sides"])
            yield match


def _play_match(stage: Stage, match: Json, bots: dict[str, int]) -> bool:
    """Returns whether it needed staff."""
    winner = stage.rng.choice(match["sides"])
    outcomes = [stage.send(bots[side], commands.Report(match=match["id"], winner=winner)) for side in match["sides"]]
    if needs_staff := outcomes[-1] != "confirmed":
        stage.send(None, commands.Confirm(match=match["id"], winner=winner))
    losers = [side for side in match["sides"] if side != winner]
    if len(losers) == 1:
        stage.tell(
            Text("Match %(number)s: %(name)s beats %(loser)s.", number=match["number"], name=winner, loser=losers[0])
        )
    else:
        stage.tell(Text("%(name)s wins.", name=winner))
    return needs_staff


REHEARSAL = Rehearsal(play=play)
