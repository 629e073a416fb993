"""Queries read as typed tuples, which cost far less to make than models."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, cast

from peewee import Field, ModelSelect

from models import Rating, Side, Table

Row = TypeVar("Row")
Model = TypeVar("Model", bound=Table)


class PlacedSide(NamedTuple):
    game: int
    seat: int
    name: str | None  # None: a single player
    place: int


class _Rated(NamedTuple):
    owner: int
    points: int


def rows_as(shape: Callable[..., Row], query: "ModelSelect[Model]") -> list[Row]:
    """`shape` takes the query's columns in their order."""
    return [shape(*cast("tuple[object, ...]", row)) for row in query.tuples()]


def placed_sides(sides: "ModelSelect[Side]") -> list[PlacedSide]:
    return rows_as(PlacedSide, sides.select(Side.game, Side.seat, Side.name, Side.place))


def points_of(owner: Field, among: Iterable[int]) -> dict[int, int]:
    """By `Rating.club` or `Rating.account`, for those who have played."""
    known = Rating.select(owner, Rating.points).where(owner.in_(list(among)), Rating.points.is_null(False))
    return dict(rows_as(_Rated, known))
