"""The forms that were sent lately, and their replies, where every worker finds them.

A reply may show a password or a roster. It is sealed with a key that follows from the request, which is stored nowhere.
"""

import hmac
import time
import zlib
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet

from models import SentForm, db
from runtime.database.transactions import transaction
from scenarios.refusals import Conflict, Text

KEPT_MS = 3_600_000
LONGEST_WORK_MS = 120_000
LOOK_EVERY_MS = 50


class Sending:
    """One form with its values. `fingerprint` is the same for a repeat, and cannot be guessed."""

    def __init__(self, fingerprint: bytes) -> None:
        self._digest = hmac.digest(fingerprint, b"name", "sha256").hex()
        self._cipher = Fernet(urlsafe_b64encode(hmac.digest(fingerprint, b"seal", "sha256")))
        self._row = SentForm.digest == self._digest

    def earlier_reply(self, now: int) -> bytes | None:
        """Waits for a twin that is at work. With None this one is the first, and must `finish` or `abandon`."""
        waited_ms = 0
        while first := SentForm.get_or_none(self._row, SentForm.at > now - KEPT_MS) or self._begin(now):
            if first.sealed_reply is not None:
                return zlib.decompress(self._cipher.decrypt(first.sealed_reply))
            if max(now - first.at, 0) + waited_ms >= LONGEST_WORK_MS:
                text = Text("This was sent before, and may have been done. Check that before you send it again.")
                raise Conflict("already_sent", text)
            db.step_aside()
            time.sleep(LOOK_EVERY_MS / 1000)
            waited_ms += LOOK_EVERY_MS
        return None

    def _begin(self, now: int) -> SentForm | None:
        """Returns the twin that has got in first, if one has."""
        with transaction():
            SentForm.delete().where(SentForm.at <= now - KEPT_MS).execute()
            twin: SentForm | None = SentForm.get_or_none(self._row)
            if twin is None:
                SentForm.create(digest=self._digest, at=now)
            return twin

    def finish(self, reply: bytes) -> None:
        sealed = self._cipher.encrypt(zlib.compress(reply)).decode()
        with transaction():
            SentForm.update(sealed_reply=sealed).where(self._row).execute()

    def abandon(self) -> None:
        """Nothing was done, so the same form may try again."""
        with transaction():
            SentForm.delete().where(self._row).execute()


def forget_replies() -> None:
    """For an erasure: a browser that still holds its request could otherwise open a page with the erased names."""
    with transaction():
        SentForm.delete().where(SentForm.sealed_reply.is_null(False)).execute()
