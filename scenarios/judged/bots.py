"""Marks for a rehearsal and the demo. Children make no moves, so the host does all."""

from scenarios.commands import Body, SetStatus
from scenarios.contract import Bot, Rng
from scenarios.judged import scoring
from scenarios.judged.commands import Entry, MarkCells
from scenarios.judged.contest import Station, Wins
from scenarios.judged.play import Play
from scenarios.judged.values import ONE, number
from scenarios.state import Game, Status

WIDEST_RANGE = 100 * ONE  # of the marks that bots give


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> Body | None:
    """A side's whole row at a time."""
    play = game.play
    if game.status is not Status.ACTIVE or bot.account is not None:
        return None
    for seat, side in play.sides.items():
        if empty := scoring.tally(play, seat).empty:
            name, stations = side.called(bot.login), play.contest.stations
            marks = {n: _mark(stations[n - 1], play.contest.settings.wins, bot.skill, rng) for n in empty}
            return MarkCells(cells=[Entry(station=n, team=name, side=seat, value=number(marks[n])) for n in empty])
    return SetStatus(status=Status.FINISHED)


def _mark(station: Station, wins: Wins, skill: float, rng: Rng) -> int:
    """The more skill, the nearer to the best mark."""
    steps = min(station.highest - station.min, WIDEST_RANGE) // ONE
    lost = rng.randint(0, min(round(steps * (1.5 - skill)), steps))
    return station.min + ONE * (steps - lost if wins == "highest" else lost)
