from typing import Literal

from scenarios.dozor.quest import Quest
from scenarios.events import Event

Phase = Literal["waiting", "transit", "round", "done"]
Verdict = Literal["ordinary", "bonus", "trap", "wrong", "already_found", "already_tried"]


class QuestPublished(Event):
    event_name = "dozor.quest_published"
    quest: Quest


class TeamRenamed(Event):
    event_name = "dozor.team_renamed"
    team: int
    name: str


class PhaseEntered(Event):
    event_name = "dozor.phase_entered"
    team: int
    step: int
    phase: Phase
    at: int
    deadline: int | None


class HintOpened(Event):
    event_name = "dozor.hint_opened"
    team: int
    hints_open: int


class CodeJudged(Event):
    event_name = "dozor.code_judged"
    team: int
    point: int
    account: int
    at: int
    typed: str
    folded: str
    verdict: Verdict
    code: int | None  # an index into the point's codes
    points: int


class TeamPaused(Event):
    event_name = "dozor.team_paused"
    team: int
    at: int


class TeamResumed(Event):
    event_name = "dozor.team_resumed"
    team: int
    shift_ms: int
