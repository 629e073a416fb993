"""One page of a long list. `pager` in templates/console/results/macros.html draws its buttons."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, TypeVar

from flask import request
from peewee import Select

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Paged(Generic[Item]):
    items: list[Item]
    number: int  # from 1
    pages: int
    argument: str  # of the address, that holds the number


def paged(source: list[Any] | Select, size: int, argument: str, *, from_the_end: bool = False) -> Paged[Any]:
    """The page that the request asks for, or the nearest that there is."""
    total = len(source) if isinstance(source, list) else source.count()
    pages = max(ceil(total / size), 1)
    number = min(max(request.args.get(argument, pages if from_the_end else 1, type=int), 1), pages)
    items = source[(number - 1) * size : number * size] if isinstance(source, list) else source.paginate(number, size)
    return Paged(list(items), number, pages, argument)
