"""Who may know a quest's marked words."""

from tests.simulator.script import REFEREES, runs_it, seat_of


def for_a_team(has_earned, moderators=False):
    """The organiser may know it, and any team for which `has_earned(run, word)`."""

    def may_know(game, actor, word):
        if seat := seat_of(game, actor):
            return has_earned(game.play.runs[seat], word)
        return runs_it(game, actor, REFEREES) if moderators else runs_it(game, actor)

    return may_know


def of_team(run, moderators=False):
    return for_a_team(lambda reader, _word: reader.id == run.id, moderators)


has_called = for_a_team(lambda run, word: any(call.made.text == word for call in run.calls), moderators=True)


@for_a_team
def has_typed(run, word):
    return any(attempt.typed.lower() == word for attempt in (*run.attempts, *run.uncounted.values()))


@for_a_team
def has_opened(run, word):
    return any(
        word == visit.point.transit_hint.text
        or (visit.reached and word == visit.point.point_hint.text)
        or word in (hint.text for hint in visit.point.extra_hints[: visit.hints_open])
        for visit in run.visits
        if visit.set_out
    )
