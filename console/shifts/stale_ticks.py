"""Ticks on a roster that was open while a colleague moved those players, or replaced their cards."""

from collections.abc import Collection

from flask import request
from peewee import fn

from models import AuditEntry
from runtime import audit
from runtime.database.transactions import LARGEST_ID
from runtime.web.questions import require_as_asked
from scenarios.refusals import Text
from scenarios.wording import Action

MOST_NAMED = 10


def log_mark() -> int:
    """How far the audit log has come. The roster's form carries it in `log_seen`."""
    return int(AuditEntry.select(fn.MAX(AuditEntry.id)).scalar() or 0)


def require_seen(accounts: Collection[int], question: Text, *actions: Action) -> None:
    """Asks `question` first if any of these actions was done to any of these people since the page was opened."""
    seen = request.form.get("log_seen", LARGEST_ID, type=int)
    since = AuditEntry.select().where(
        AuditEntry.id > min(max(seen, 0), LARGEST_ID),
        AuditEntry.person.in_(list(accounts)),
        AuditEntry.key.in_([action.key for action in actions]),
    )
    lines = [
        Text("%(login)s: %(action)s", login=entry.actor.login if entry.actor else "—", action=audit.text_of(entry))
        for entry in since.order_by(AuditEntry.id.desc()).limit(MOST_NAMED)
    ]
    if (more := since.count() - len(lines)) > 0:
        lines.append(Text("Other changes: %(count)s.", count=more))
    if lines:
        require_as_asked([*lines, question])
