"""Puts a command, a deadline or lost time to the rules, and adds the events that they give to a change."""

from runtime.engine.journal import Change, Receipt, Record
from runtime.engine.replicas import find_row
from scenarios import lifecycle
from scenarios.commands import Body, ReturnTime
from scenarios.contract import Command, Logins, Rng
from scenarios.events import NothingChanged
from scenarios.state import SERVER, Actor

MOST_DEADLINES_AT_ONCE = 100_000


class Judge:
    def __init__(self, rng: Rng, login: Logins) -> None:
        self._rng = rng
        self._login = login

    def command(
        self, change: Change, actor: Actor, body: Body, arrived_at: int, command_id: str | None = None
    ) -> Receipt:
        """A refusal leaves in the change the deadlines that were fired on the way to it."""
        replica = change.replica
        now = max(arrived_at, replica.last_at)
        self.deadlines(change, now)
        replica.kind.check_command(replica.game, actor, body)
        draft = replica.kind.draft(find_row(replica.id)) if body.needs_draft else None
        command = Command(body, actor, self._login, draft)
        decision = lifecycle.decide(replica.kind.scenario, replica.game, command, now, self._rng)
        *earlier, last = decision.events or [NothingChanged()]
        for event in earlier:
            change.add(Record(event, now, actor.account))
        change.add(Record(last, now, actor.account, command_id, decision.outcome))
        receipt = Receipt(replica.seq, decision.outcome)
        self.deadlines(change, now)
        return receipt

    def deadlines(self, change: Change, now: int) -> None:
        """Fires each overdue deadline at its own time."""
        replica = change.replica
        for _ in range(MOST_DEADLINES_AT_ONCE):
            if (due_at := replica.due_at) is None or due_at > now:
                return
            for event in lifecycle.at_deadline(replica.kind.scenario, replica.game, due_at, self._rng):
                change.add(Record(event, max(due_at, replica.last_at)))
        raise RuntimeError("the deadlines of this game never move on")

    def lost_time(self, change: Change, since: int, now: int) -> None:
        """Counts from the last event at the earliest, so two workers that notice one gap give it back once."""
        replica = change.replica
        command = Command(ReturnTime(since=max(since, replica.last_at)), SERVER, self._login)
        for event in lifecycle.decide(replica.kind.scenario, replica.game, command, now, self._rng).events:
            change.add(Record(event, now))
