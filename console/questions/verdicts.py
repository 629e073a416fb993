"""Whether a set is enough for the games that are on."""

from collections.abc import Mapping
from typing import NamedTuple

from console.questions.uses import SetUse
from models import QuestionSet
from runtime.kinds.registry import KINDS
from runtime.question_bank.stored import size_of
from runtime.web.branding import shown_profile


class Verdict(NamedTuple):
    kind: str
    use: SetUse
    usable: int
    is_only_game: bool

    @property
    def missing(self) -> int:
        return max(0, self.use.fewest - self.usable)


def kinds_on(uses: Mapping[str, SetUse]) -> list[str]:
    return [kind for kind in uses if shown_profile().is_on(KINDS[kind])]


def verdicts(row: QuestionSet, uses: Mapping[str, SetUse]) -> list[Verdict]:
    """The game that needs the most comes last."""
    kinds = sorted(kinds_on(uses) or uses, key=lambda kind: uses[kind].fewest)
    return [Verdict(kind, uses[kind], size_of(row, uses[kind].only), is_only_game=len(kinds) == 1) for kind in kinds]
