"""How staff step into a running quest. Each function gives the move that concerns one team and one point."""

from models import DozorCode, DozorPoint
from runtime.database.transactions import connection, transaction
from tests.dozor.script_secrets import has_called, has_opened, has_typed, of_team
from tests.simulator.script import say


def pause(script, run, point):
    return say(script.organiser, "pause", team=run.name)


def write(script, run, point):
    return say(script.organiser, "message", team=run.name, text=script.secret(of_team(run)))


def help_out(script, run, point):
    if not run.waiting_calls:
        caller = script.people.by_account[script.replay.game.seating.accounts_at[run.id][0]]
        return say(caller, "call_for_help", text=script.secret(has_called))
    helper = script.rng.choice((script.organiser, script.people.moderator))
    text = script.secret(of_team(run, moderators=True))
    return say(helper, "answer_help", team=run.name, call=run.waiting_calls[-1].number, text=text)


def add_time(script, run, point):
    order = script.rng.choice(("add_time", "take_time"))
    return say(script.organiser, order, team=run.name, point=point.id, seconds=script.rng.randint(1, 20))


def skip(script, run, point):
    return say(script.organiser, "skip_point", team=run.name, point=point.id)


def withdraw(script, run, point):
    return say(script.organiser, "withdraw_point", point=point.id, keep_scores=script.chance(0.5))


def radio_in(script, run, point):
    code = script.rng.choice(point.codes).value
    sent_at = run.phase_began if script.chance(0.3) else None
    return say(script.organiser, "enter_for_team", team=run.name, point=point.id, code=code, sent_at=sent_at)


def accept(script, run, point):
    rng = script.rng
    typed = [attempt.typed for attempt in run.attempts if attempt.point == point.id]
    typed += [each.typed for each in run.visit_to(point.id).refused]
    fields = {"point": point.id, "code": rng.choice(typed) if typed else script.secret(has_typed)}
    if script.chance(0.2):
        return say(script.organiser, "dismiss_suspect", **fields)
    if script.chance(0.5):
        fields |= {"instead_of": rng.choice(point.codes).value, "keep_old": script.chance(0.5)}
    return say(script.organiser, "accept_code", points=rng.randint(0, 9), **fields)


def adjust(script, run, point):
    points, reason = script.rng.randint(-5, 5), script.secret(of_team(run))
    return say(script.organiser, "adjust_score", team=run.name, points=points, reason=reason)


def edit_and_publish(script, run, point):
    rng = script.rng
    edits = {"point_hint": script.secret(has_opened), "wrong_penalty": rng.randint(0, 3), "round_s": rng.randint(8, 30)}
    with connection(), transaction():
        DozorPoint.update(edits).where(DozorPoint.id == point.id).execute()
        code = DozorCode.update(value=script.secret(has_typed), points=rng.randint(1, 9))
        code.where(DozorCode.point == point.id, DozorCode.value == rng.choice(point.codes).value).execute()
        row = DozorPoint.get_by_id(point.id).game
        row.settings = row.settings | {"timeout_penalty_s": 60 * edits["wrong_penalty"]}
        row.save()
    return say(script.organiser, "publish")


ORDERS = (
    pause,
    write,
    help_out,
    help_out,
    add_time,
    add_time,
    skip,
    withdraw,
    radio_in,
    accept,
    accept,
    adjust,
    edit_and_publish,
)
