"""Server-wide values."""

from typing import Any

from models import Option
from runtime.database.transactions import transaction


def get_option(key: str, default: Any = None) -> Any:
    option = Option.get_or_none(Option.key == key)
    return default if option is None else option.value


def set_option(key: str, value: object) -> None:
    with transaction():
        Option.insert(key=key, value=value).on_conflict(conflict_target=[Option.key], preserve=[Option.value]).execute()
