"""The kinds of game that this server runs."""

from runtime.kind import AnyKind
from runtime.kinds.boom import BoomKind
from runtime.kinds.dozor import DozorKind
from runtime.kinds.duel import DuelKind
from runtime.kinds.knockout import KnockoutKind
from runtime.kinds.tournament import TournamentKind

_KINDS: list[AnyKind] = [
    DozorKind(),
    KnockoutKind(),
    BoomKind(),
    DuelKind(),
    TournamentKind(),
]
KINDS = {kind.name: kind for kind in _KINDS}
