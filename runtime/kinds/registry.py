"""The kinds of game that this server runs."""

from runtime.kind import AnyKind
from runtime.kinds.boom.kind import BoomKind
from runtime.kinds.dozor.kind import DozorKind
from runtime.kinds.duel.kind import DuelKind
from runtime.kinds.judged.kind import JudgedKind
from runtime.kinds.knockout.kind import KnockoutKind
from runtime.kinds.quiz.kind import QuizKind
from runtime.kinds.tournament.kind import TournamentKind

_KINDS: list[AnyKind] = [
    DozorKind(),
    JudgedKind(),
    QuizKind(),
    KnockoutKind(),
    BoomKind(),
    DuelKind(),
    TournamentKind(),
]
KINDS = {kind.name: kind for kind in _KINDS}
