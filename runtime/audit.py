"""The audit log: what staff did, stored as catalogue texts so that each reader gets their own language."""

from models import AuditEntry, Game
from runtime.database import transaction
from scenarios.refusals import Text


def record(at: int, actor: int | None, text: Text, *, game: int | None = None, person: int | None = None) -> None:
    """`text` names nobody: `%(person)s` in it stands for the account `person`, so that names can be erased."""
    with transaction():
        title = Game.select(Game.title).where(Game.id == game).scalar() if game else ""
        details = {name: str(value) for name, value in text.values.items()}
        AuditEntry.create(
            at=at, actor=actor, person=person, game=game, game_title=title, template=text.template, details=details
        )
