"""What dead spots add to the simulator: free order, codes with a true or a forged `typed_at`, and taking one back."""

from tests.dozor.script_secrets import has_typed
from tests.simulator.script import say


def go_outdoors(script, settings):
    settings["credit_offline"] = script.chance(0.85)
    if script.chance(0.5):
        settings |= {"order": "free", "advance": "when_solved", "duration_s": script.rng.randint(10, 60)}
        settings["wait_for_phones_s"] = script.rng.choice((0, 10, 30))


def hand_in(script, run, point):
    rng, now = script.rng, script.now()
    sender = script.people.by_account[rng.choice(script.replay.game.seating.accounts_at[run.id])]
    code = rng.choice(point.codes).value if script.chance(0.7) else script.secret(has_typed)
    forged = rng.choice((-1, 0, now + 5_000, 10**20))
    typed_at = now - rng.randint(0, 20_000) if script.chance(0.9) else forged
    return say(sender, "enter_code", point=None if run.free else point.id, code=code, typed_at=typed_at)


def take_back(script, run, point):
    attempt = script.rng.choice(run.waited or [0]) + 1
    return say(script.organiser, "take_back_code", team=run.name, attempt=attempt)


MISPLAYS = (*[hand_in] * 12, take_back)
