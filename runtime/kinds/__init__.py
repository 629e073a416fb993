"""The kinds of game that this server runs."""

from runtime.kind import AnyKind
from runtime.kinds.dozor import DozorKind

_KINDS: list[AnyKind] = [
    DozorKind(),
]
KINDS = {kind.name: kind for kind in _KINDS}
