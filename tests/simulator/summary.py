"""What a run has reached and what it has not, from the sum of its evenings' tallies."""

from runtime.kinds.registry import KINDS


def never_played(tally):
    kinds = [kind for kind in KINDS if not tally["games", kind, "FINISHED"]]
    return kinds + [f"{kind}: {mode}" for (kind, mode), games in _under(tally, "modes").items() if not games]


def never_accepted(tally):
    commands = ((name, command) for name, kind in KINDS.items() for command in kind.commands)
    return [f"{kind}: {command}" for kind, command in commands if not tally["commands", kind, command, True]]


def summary(tally):
    yield f"{'':34}{'finished':>10}{'cancelled':>10}{'accepted':>10}{'refused':>10}"
    for kind in KINDS:
        games = (tally["games", kind, status] for status in ("FINISHED", "CANCELLED"))
        sent = _under(tally, "commands", kind)
        commands = (sum(times for (_, ok), times in sent.items() if ok is accepted) for accepted in (True, False))
        yield f"{kind:34}" + "".join(f"{number:10}" for number in (*games, *commands))
        yield from (f"  {mode:32}{finished:10}" for (mode,), finished in _under(tally, "modes", kind).items())
    yield ""
    yield from (f"{fault:44}{times:10}" for (fault,), times in sorted(_under(tally, "faults").items()))
    yield f"Never played: {', '.join(never_played(tally)) or 'nothing'}."
    yield f"Never accepted: {', '.join(never_accepted(tally)) or 'nothing'}."
    yield f"Checked {tally['events']} events and {tally['packets']} packets."


def _under(tally, *prefix):
    return {key[len(prefix) :]: number for key, number in tally.items() if key[: len(prefix)] == prefix}
