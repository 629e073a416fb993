"""A knockout's game file."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from runtime.kind import FileSettings, GameFile
from scenarios.commands import NO_NUL
from scenarios.knockout.events import FieldRule, Show

LONGEST_JOIN_S = 7 * 24 * 3600
LONGEST_PHASE_S = 3600
PRIZE_LENGTH = 200

Seconds = Annotated[int, Field(ge=1, le=LONGEST_PHASE_S)]
_USUAL = Show()


class KnockoutSettings(FileSettings):
    join_s: int = Field(_USUAL.join_s, ge=1, le=LONGEST_JOIN_S)
    draw_s: Seconds = _USUAL.draw_s
    turn_s: Seconds = _USUAL.turn_s
    break_s: Seconds = _USUAL.break_s
    field: FieldRule = _USUAL.field
    require_phone: bool = _USUAL.require_phone


class KnockoutFile(GameFile):
    kind: Literal["knockout"]
    prize: Annotated[str, StringConstraints(strip_whitespace=True, max_length=PRIZE_LENGTH, pattern=NO_NUL)] | None = (
        None
    )
    settings: KnockoutSettings = KnockoutSettings()
