"""A player's finished games."""

from typing import Literal

from peewee import ModelSelect
from pydantic import BaseModel

from models import Account, Game, Result


class Played(BaseModel):
    """`opponent` is set when there was exactly one, playing alone."""

    game: int
    kind: str
    title: str
    finished_at: int | None
    place: int
    score: int | None
    opponent: str | None
    result: Literal["won", "lost", "draw"]


def history_of(account: Account) -> "ModelSelect[Result]":
    """Newest first, each with its game."""
    results = Result.select(Result, Game).join(Game).where(Result.account == account)
    return results.order_by(Game.finished_at.desc(), Game.id.desc())


def describe(result: Result) -> Played:
    others = Result.select().where(Result.game == result.game_id, Result.id != result.id)
    if result.team is not None:
        others = others.where(Result.team.is_null() | (Result.team != result.team))
    best_rivals = list(others.order_by(Result.place).limit(2))
    only_rival = best_rivals[0].account if len(best_rivals) == 1 and best_rivals[0].team is None else None
    shared = any(rival.place == result.place for rival in best_rivals)
    return Played(
        game=result.game_id,
        kind=result.game.kind,
        title=result.game.title,
        finished_at=result.game.finished_at,
        place=result.place,
        score=result.score,
        opponent=only_rival.login if only_rival else None,
        result="lost" if result.place > 1 else "draw" if shared else "won",
    )
