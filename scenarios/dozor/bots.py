"""What a bot does in a quest: it arrives when it may, and types codes."""

from scenarios.contract import Bot, Rng
from scenarios.dozor.commands import Arrive, EnterCode
from scenarios.dozor.play import Play
from scenarios.dozor.rules import too_many_guesses
from scenarios.dozor.run import Visit
from scenarios.state import Game


def choose_move(game: Game[Play], bot: Bot, now: int, rng: Rng) -> Arrive | EnterCode | None:
    if bot.account is None or (seat := game.seating.seat_of.get(bot.account)) is None:
        return None
    run, settings = game.play.runs[seat], game.play.quest.settings
    if not run.on_route or run.paused_at is not None:
        return None
    if run.phase == "transit":
        return Arrive(point=run.visit.point.id) if settings.early_arrival else None
    if too_many_guesses(run, settings.wrong_per_minute, now):
        return None
    return _find(run.visit, rng) if bot.does_well(rng) else _slip(run.visit, rng)


def _find(visit: Visit, rng: Rng) -> EnterCode | None:
    left = _not_found(visit, traps=False)
    return EnterCode(point=visit.point.id, code=rng.choice(rng.choice(left))) if left else None


def _slip(visit: Visit, rng: Rng) -> EnterCode:
    """A trap, or a wrong code."""
    spellings = rng.choice([*_not_found(visit, traps=True), [f"wrong{rng.randint(10**8, 10**9)}"]])
    return EnterCode(point=visit.point.id, code=rng.choice(spellings))


def _not_found(visit: Visit, *, traps: bool) -> list[list[str]]:
    """Each code in all its spellings."""
    codes = enumerate(visit.point.codes)
    return [code.forms for index, code in codes if index not in visit.found and (code.kind == "trap") == traps]
