"""Making, hashing and checking passwords."""

import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from models import db
from runtime.offload import offload
from scenarios.refusals import Invalid, Text

SHORTEST_PASSWORD = 6
LONGEST_PASSWORD = 200
NO_PASSWORD = ""  # the hash of someone who signs in only by card
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
# 19 MiB a hash: 150 phones signing in together must not push a laptop into swap.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# One core is left to the games, and with it one of `offload`'s threads to other work.
_free_cores = threading.BoundedSemaphore(max(1, (os.cpu_count() or 2) - 1))


def generate_password(groups: int = 3) -> str:
    """About 20 bits a group, in characters that cannot be misread."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(groups))


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        text = Text("A password has %(least)s to %(most)s characters.", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
        raise Invalid("bad_password", text, field="password")
    with _on_a_free_core():
        return offload(_hasher.hash, password)


def check_password(password_hash: str, password: str) -> bool:
    with _on_a_free_core():
        return offload(password_matches, password_hash, password)


@contextmanager
def _on_a_free_core() -> Iterator[None]:
    if db.obj is not None:
        db.step_aside()
    with _free_cores:
        yield


def password_matches(password_hash: str, password: str) -> bool:
    try:
        return _hasher.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False
