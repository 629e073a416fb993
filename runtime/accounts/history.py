"""A player's finished games."""

from typing import Literal

from peewee import ModelSelect
from pydantic import BaseModel, Field

from models import Account, Entrant, Game, Result, Side


class Played(BaseModel):
    """`opponent` is set when there was exactly one, playing alone."""

    game: int
    kind: str
    title: str
    finished_at: int | None
    place: int
    score: float | None
    opponent: str | None
    result: Literal["won", "lost", "draw"]
    side: str | None = Field(None, description="The name of the player's side, if they did not play alone")
    team: str | None = Field(None, description="The team that they played for, as it was called then")


def history_of(account: Account) -> "ModelSelect[Result]":
    """Newest first, each with its game."""
    results = Result.select(Result, Game).join(Game).where(Result.account == account)
    return results.order_by(Game.finished_at.desc(), Game.id.desc())


def describe(result: Result) -> Played:
    rivals = Side.select().where(Side.game == result.game_id, Side.seat != result.seat)
    best_rivals = list(rivals.order_by(Side.place).limit(2))
    only_rival = None
    if len(best_rivals) == 1 and best_rivals[0].name is None:
        theirs = (Result.game == result.game_id) & (Result.seat == best_rivals[0].seat)
        only_rival = Account.select().join(Result).where(theirs).first()
    shared = any(rival.place == result.place for rival in best_rivals)
    own_entry = (Entrant.game == result.game_id) & (Entrant.account == result.account_id)
    return Played(
        game=result.game_id,
        kind=result.game.kind,
        title=result.game.title,
        finished_at=result.game.finished_at,
        place=result.place,
        score=result.score,
        opponent=only_rival.login if only_rival else None,
        result="lost" if result.place > 1 else "draw" if shared else "won",
        side=result.team,
        team=Entrant.select(Entrant.played_for).where(own_entry).scalar(),
    )
