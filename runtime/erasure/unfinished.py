"""An erasure that has begun. It is stored, so that after a crash or on a full disk it goes on from where it stood."""

from pydantic import BaseModel, JsonValue

from models import Account, Option, Shift
from runtime.database.options import get_option, set_option
from runtime.database.steps import delete_in_steps, listed
from runtime.database.transactions import transaction
from runtime.erasure.scope import Scope

_KEY = "erasure"
_OF_GAME = f"{_KEY}:game:"


class Unfinished(BaseModel):
    people: list[int]  # as they were at the start: erasing takes away what they were found by
    shift: int | None
    deletes_shift: bool = False
    texts_are_gone: bool = False  # so their names, which the texts were searched for, may go

    def scope(self) -> Scope:
        people = Account.select(Account.id).where(Account.id.in_(listed(self.people)))
        return Scope(people, Shift.get_or_none(Shift.id == self.shift))

    def store(self) -> None:
        set_option(_KEY, self.model_dump())


class Replaced(BaseModel):
    """What has gone from one game, and must yet go from its stored sides, its copies and the audit log."""

    kind: str
    names: dict[str, str] = {}  # of its sides, by their old ones
    titles: dict[str, str] = {}
    settings: dict[str, JsonValue] = {}

    def store(self, game: int) -> None:
        set_option(f"{_OF_GAME}{game}", self.model_dump())


def unfinished_erasure() -> Unfinished | None:
    stored = get_option(_KEY)
    return Unfinished.model_validate(stored) if stored else None


def replaced_so_far() -> dict[int, Replaced]:
    rows = Option.select().where(Option.key.startswith(_OF_GAME)).order_by(Option.id)
    return {int(row.key.removeprefix(_OF_GAME)): Replaced.model_validate(row.value) for row in rows}


def forget_replaced() -> None:
    delete_in_steps(Option, Option.key.startswith(_OF_GAME))


def note_finished() -> None:
    with transaction():
        Option.delete().where(Option.key == _KEY).execute()
