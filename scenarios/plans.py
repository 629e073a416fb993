"""A question that is written from a plan, and a step that is taken only while the plan is the one that was shown."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scenarios.commands import SetStatus
from scenarios.contract import Logins, Scenario
from scenarios.refusals import Conflict, Text
from scenarios.state import Game, Status


@dataclass(frozen=True, slots=True)
class Plan:
    """The question, and then what will go. With no lines there is nothing to ask."""

    lines: Sequence[Text]
    about: object = None  # what else must not have changed

    @property
    def digest(self) -> str:
        return digest_of([*self.lines, self.about]) if self.lines else ""

    def require_agreed(self, digest: str | None) -> None:
        """None comes from a client that asks no questions."""
        if digest not in (None, self.digest):
            text = Text("Nothing was done yet. Check what will happen, and confirm it.")
            raise Conflict("plan_changed", text, problems=self.lines, plan=self.digest)


def digest_of(lines: Sequence[object]) -> str:
    return hashlib.sha256(ascii([str(line) for line in lines]).encode()).hexdigest()[:16]


def status_plan(scenario: Scenario[Any, Any], game: Game[Any], status: Status, login: Logins) -> Plan:
    """What to ask before the game goes to `status`."""
    losses = scenario.consequences(game, status, login) if game.status is not Status.DEVELOP else ()
    question = _grave_question(game, status) or (losses and _light_question(game, status))
    return Plan([question, *losses] if question else [], about=(game.run, game.status.value))


def require_agreed_status(scenario: Scenario[Any, Any], game: Game[Any], change: SetStatus, login: Logins) -> None:
    if change.plan is None or change.status is game.status:
        return
    plan = status_plan(scenario, game, change.status, login)
    if change.plan and not plan.lines and game.status is Status.WAITING_ACTIVE:
        # The loss that was agreed to has gone, so the game would start otherwise than was shown.
        plan = Plan([_light_question(game, change.status), Text("Nothing will be lost.")], plan.about)
    plan.require_agreed(change.plan)


def _grave_question(game: Game[Any], status: Status) -> Text | None:
    """These steps are asked about even when the game names no loss."""
    if status is Status.FINISHED:
        return Text("Finish “%(title)s” now? The present standings become final.", title=game.title)
    if status is Status.CANCELLED:
        return Text("Cancel “%(title)s”? It ends with no results.", title=game.title)
    if game.status in (Status.DEVELOP, Status.WAITING_ACTIVE):
        return None
    return Text(
        "Take “%(title)s” back to a draft? This run’s results, its winner and its log leave the console, "
        "and the game starts afresh.",
        title=game.title,
    )


def _light_question(game: Game[Any], status: Status) -> Text:
    if status is Status.ACTIVE:
        return Text("Start “%(title)s” now?", title=game.title)
    return Text("Take “%(title)s” back to a draft?", title=game.title)
