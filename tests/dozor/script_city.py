"""What a city quest adds to the simulator: its parts, who may know them, and the misplays that concern them."""

from unittest.mock import patch

from scenarios.dozor.quest import Place
from tests.dozor.script_secrets import for_a_team, has_typed, of_team
from tests.simulator.script import REFEREES, runs_it, say

PLACE = {"lat": 55.75, "lon": 37.62, "radius_m": 50}


@for_a_team
def has_bought(run, word):
    return any(
        word == visit.point.extra_hints[purchase.hint].text for visit in run.visits for purchase in visit.purchases
    )


@for_a_team
def has_revealed(run, word):
    found = (visit.point.codes[index] for visit in run.visits for index in visit.found)
    return any(code.reveals and word == code.reveals.text for code in found)


@for_a_team
def has_been_set(run, word):
    """A sector's label, or a bonus's task."""
    return any(
        word in (code.label, code.task and code.task.text)
        for visit in run.visits
        for code in visit.point.codes
        if visit.reached or (code.open_for == "quest" and run.phase != "waiting")
    )


def make_urban(script, settings, points):
    rng, is_free = script.rng, settings.get("order") == "free"
    settings |= {"ranking": rng.choice(("time", "time", "score")), "timeout_penalty_s": rng.choice((0, 60))}
    if script.chance(0.7):
        settings["applications"] = True
        script.applicants = [phone for phone in script.people.players if phone not in script.players]
        script.players += script.applicants
    for point in points:
        price = rng.choice(({"cost": 2}, {"cost_s": 30}, {"cost_s": 5, "after_s": 4}))
        point["extra_hints"].append(price | {"text": script.secret(has_bought)})
        point["codes"][0] |= {"label": script.secret(has_been_set), "reveals": script.secret(has_revealed)}
        bonus = {"value": script.secret(has_typed), "bonus": True, "bonus_s": 20, "task": script.secret(has_been_set)}
        point["codes"].append(bonus | {"open_for": rng.choice((1, 2, "quest")), "reveals": script.secret(has_revealed)})
        if settings["advance"] == "when_solved" and not is_free:
            point |= rng.choice(({}, {"round_s": None}, {"place": PLACE}))


def apply(script, game):
    """A captain applies or thinks better of it, or the organiser answers."""
    rng, waiting = script.rng, game.play.applications.waiting
    if not waiting or script.chance(0.3):
        captain = rng.choice(script.applicants)
        text = script.secret(lambda game, actor, _word: actor == captain.actor or runs_it(game, actor, REFEREES))
        return say(captain, "apply", team_name=f"Team {rng.randint(2, 9)}", text=text)
    number = rng.choice(list(waiting))
    accept = say(script.organiser, "accept_application", application=number)
    decline = say(script.organiser, "decline_application", application=number, reason="No room")
    withdraw = say(script.people.by_account[waiting[number].made.account], "withdraw_application")
    return rng.choice((accept, accept, decline, withdraw))


def buy(script, run, point):
    buyer = script.people.by_account[script.replay.game.seating.accounts_at[run.id][0]]
    return say(buyer, "buy_hint", point=point.id, hint=script.rng.choice((len(point.extra_hints), 1)))


def search(script, run, point):
    seeker = script.people.by_account[script.replay.game.seating.accounts_at[run.id][0]]
    return say(seeker, "arrive", point=point.id, lat=script.rng.choice((PLACE["lat"], 55.76, 91)), lon=PLACE["lon"])


def let_in(script, run, point):
    return say(script.rng.choice((script.organiser, script.people.moderator)), "let_in", team=run.name, point=point.id)


def adjust_time(script, run, point):
    seconds, reason = script.rng.randint(-90, 90), script.secret(of_team(run))
    return say(script.organiser, "adjust_time", team=run.name, seconds=seconds, reason=reason)


def disqualify(script, run, point):
    if run.disqualified:
        return say(script.organiser, "reinstate_team", team=run.name)
    return say(script.organiser, "disqualify_team", team=run.name, reason="Tore a label off")


MISPLAYS = (buy, buy, search, search, let_in, adjust_time, disqualify)


def moved_places(game):
    """No view may change when a place is moved."""
    for run in game.play.runs.values():
        if run.visit.point.place:
            moved = run.visit.point.model_copy(update={"place": Place(lat=-1, lon=-2, radius_m=3)})
            yield patch.object(run.visit, "point", moved), []
