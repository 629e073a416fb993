"""A rehearsal that needs nothing of a game but its chooser: bots join, and move until the game ends."""

from console.preparing.rehearsal.stage import Stage
from scenarios import lifecycle
from scenarios.refusals import Refusal, Text

THINKING_S = 3
MOST_IDLE_DEADLINES = 1_000


def play(stage: Stage) -> None:
    report = stage.report
    report.basis = Text("Bots take %(seconds)s s over each move.", seconds=THINKING_S)
    stage.announce()
    stage.gather(range(1, stage.cast.bots + 1))
    if 0 < (joined := len(stage.game.seating.seat_of)) < stage.cast.bots:
        report.cautions.append(Text("Only %(limit)s of %(count)s can enter.", limit=joined, count=stage.cast.bots))
    try:
        stage.start()
    except Refusal as refusal:
        report.cautions.append(refusal.text)
        return
    stage.tell(Text("The game begins."))
    while stage.running and _wait_for_a_move(stage):
        stage.wait_until(stage.now + _thinking_ms(stage))
        stage.move_all(list(stage.game.seating.seat_of))
    report.places = stage.places()
    if stage.running:
        report.cautions.append(Text("The bots have no moves left, and the game waits for you to finish it."))
    else:
        winners = ", ".join(each.name for each in report.places if each.place == 1)
        stage.tell(Text("%(name)s wins.", name=winners) if winners else Text("Nobody wins."))


def _wait_for_a_move(stage: Stage) -> bool:
    """Lets deadlines fall until somebody has a move. False if nobody ever will."""
    for _ in range(MOST_IDLE_DEADLINES):
        if any(stage.choose(bot) for bot in (None, *stage.game.seating.seat_of)):
            return True
        if (due_at := lifecycle.next_deadline(stage.scenario, stage.game)) is None:
            break
        stage.wait_until(due_at)
    return False


def _thinking_ms(stage: Stage) -> int:
    """A bot hurries when a deadline is near."""
    due_at = lifecycle.next_deadline(stage.scenario, stage.game)
    return THINKING_S * 1000 if due_at is None else max(1, min(THINKING_S * 1000, due_at - stage.now - 1))
