"""What the simulator holds the server to."""

from enum import StrEnum


class Promise(StrEnum):
    COMMANDS = "an acknowledged command is in the journal exactly once"
    REPLAY = "the journal gives the live state and the tables"
    SECRETS = "a secret reaches only those who have earned it"
    VIEWS = "a phone shows its own view of what is on disk"
    CLOCKS = "deadlines fire on time, and lost time is given back"
    ENDINGS = "every game ends"
    ERRORS = "nothing fails but what was made to fail"


class Broken(Exception):
    def __init__(self, promise, detail):
        super().__init__(f"Broken: {promise}.\n{detail}")
        self.promise = promise


def require_equal(promise, what, found, expected):
    if found != expected:
        raise Broken(promise, f"{what}: {_difference(found, expected)}")


def _difference(found, expected, path=""):
    """Where two nested values first part."""
    ours, theirs = _members(found), _members(expected)
    if ours and theirs and ours.keys() == theirs.keys():
        for key in ours:
            if ours[key] != theirs[key]:
                return _difference(ours[key], theirs[key], f"{path}.{key}")
    return f"{path or 'it'} is {found!r:.600}, and should be {expected!r:.600}"


def _members(value):
    if isinstance(value, list):
        return dict(enumerate(value))
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return value if isinstance(value, dict) else None
