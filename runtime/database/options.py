"""Server-wide values."""

from typing import Any

from models import Option
from runtime.database.statements import read_values, row_from
from runtime.database.transactions import transaction


def get_option(key: str, default: Any = None) -> Any:
    found = read_values(Option, '"key" = ?', key)
    return row_from(Option, found[0]).value if found else default


def set_option(key: str, value: object) -> None:
    with transaction():
        Option.insert(key=key, value=value).on_conflict(conflict_target=[Option.key], preserve=[Option.value]).execute()
