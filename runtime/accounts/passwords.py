"""Making, hashing and checking passwords."""

import secrets

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from runtime.offload import offload
from scenarios.refusals import Invalid, Text

SHORTEST_PASSWORD = 6
LONGEST_PASSWORD = 200
NO_PASSWORD = ""  # the hash of someone who signs in only by card
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
# 19 MiB a hash: 150 phones signing in together must not push a laptop into swap.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def generate_password(groups: int = 3) -> str:
    """About 20 bits a group, in characters that cannot be misread."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(groups))


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        text = Text("A password has %(least)s to %(most)s characters.", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
        raise Invalid("bad_password", text, field="password")
    return offload(_hasher.hash, password)


def password_matches(password_hash: str, password: str) -> bool:
    try:
        return _hasher.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False
