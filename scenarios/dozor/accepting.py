"""Accepting a code that the quest lacked or had wrong, and proposing such a fix."""

from scenarios.dozor.commands import AcceptCode, DismissSuspect
from scenarios.dozor.events import CodeAccepted, SuspectDismissed
from scenarios.dozor.orders import find_point, require_not_cancelled
from scenarios.dozor.play import Play
from scenarios.dozor.publishing import edition
from scenarios.dozor.quest import MOST_CODES, MOST_SPELLINGS, Code, Point, code_faults
from scenarios.dozor.rejudging import revise
from scenarios.dozor.rules import fold_or_refuse
from scenarios.dozor.run import ANYWHERE
from scenarios.events import Event
from scenarios.matching import ALIKE as ALIKE
from scenarios.matching import CHARACTERS_FOR_A_SLIP as CHARACTERS_FOR_A_SLIP
from scenarios.matching import reading, slip_of
from scenarios.refusals import Conflict, Invalid, NotFound, Text
from scenarios.state import Game


def accept_code(game: Game[Play], command: AcceptCode, now: int) -> list[Event]:
    require_not_cancelled(game)
    point = find_point(game.play, command.point)
    if command.edition not in (None, edition(point.codes)):
        raise Conflict("edited_since", Text("This point’s codes have just been changed. Press “See who gains” again."))
    index = _corrected(point, command)
    replaced = None if index is None else point.codes[index]
    if command.points < 0 and (replaced is None or replaced.kind != "trap"):
        raise Invalid("not_a_trap", Text("Only a trap can be worth less than 0. To add one, edit the point."))
    code = _accepted(point, replaced, command)
    codes = [*point.codes, code] if index is None else [*point.codes[:index], code, *point.codes[index + 1 :]]
    for _, fault in code_faults(codes):
        raise Invalid("bad_code", fault)
    for count, limit in ((len(codes), MOST_CODES), (len(code.spellings), MOST_SPELLINGS)):
        if count > limit:
            raise Conflict("too_many_codes", Text("The most items allowed is %(limit)s.", limit=limit))
    accepted = CodeAccepted(point=point.with_codes(codes), code=code, replaced=replaced)
    return revise(game, [(accepted, {index: index for index in range(len(point.codes))})], now)


def _corrected(point: Point, command: AcceptCode) -> int | None:
    """The index of the code to correct; None to add one."""
    same = point.index_of(command.code, fold_or_refuse(command.code))
    if command.instead_of is None:
        return same
    if (index := point.index_of(command.instead_of)) is None:
        text = Text("“%(point)s” has no code “%(code)s”.", point=point.title, code=command.instead_of)
        raise NotFound("unknown_code", text)
    return index


def _accepted(point: Point, old: Code | None, command: AcceptCode) -> Code:
    value = command.code.strip()
    # A code that is new, or was a trap, is a bonus: no team needs more to move on than it did.
    if old is None:
        return Code(value=value, points=command.points, bonus=True)
    if command.instead_of is None or command.keep_old:
        known = (index := point.find(value)) is not None and point.codes[index] is old
        forms = old.forms if known else [*old.forms, value]
    else:
        gone = gone if (gone := reading(command.instead_of)) in old.folded_forms else reading(old.value)
        forms = list(dict.fromkeys(value if reading(form) == gone else form for form in old.forms))
    bonus = old.bonus if command.points < 0 else old.kind != "ordinary"
    return old.model_copy(update={"value": forms[0], "spellings": forms[1:], "points": command.points, "bonus": bonus})


def dismiss_suspect(play: Play, command: DismissSuspect) -> list[Event]:
    is_anywhere = command.point == ANYWHERE.id and play.quest.settings.order == "free"
    point, folded = command.point if is_anywhere else find_point(play, command.point).id, reading(command.code)
    return [SuspectDismissed(point=point, folded=folded)] if (point, folded) in play.suspects.open else []


def likely_point(play: Play, typed: str) -> Point:
    """For a wrong code in free order: the point with a code like it, or else with one that nobody has found."""
    points = [point for point in play.quest.points if point.id not in play.withdrawn]
    alike = next((point for point in points if look_alike(point, typed)), None)
    return alike or next((point for point in points if _missing(play, point, None)), points[0])


def likely_fix(play: Play, point: Point, typed: str) -> AcceptCode:
    """Takes a wrong code for another spelling of one of the point's, or else for a new bonus. It removes no code."""
    # Another point's code was sent here: two labels have changed places.
    stray = next((each.codes[i] for each in play.quest.points_with(typed) if (i := each.find(typed)) is not None), None)
    if old := look_alike(point, typed) or _missing(play, point, stray):
        return AcceptCode(point=point.id, code=typed, points=old.points, instead_of=old.value, keep_old=True)
    return AcceptCode(point=point.id, code=typed, points=max(stray.points, 0) if stray else point.least_worth)


def look_alike(point: Point, typed: str) -> Code | None:
    """The code that `typed` is a slip of."""
    if (index := point.index_of(typed)) is not None:
        return point.codes[index]
    closest = slip_of(reading(typed), list(point.by_folded_form))
    return None if closest is None else point.codes[point.by_folded_form[closest]]


def _missing(play: Play, point: Point, stray: Code | None) -> Code | None:
    """The code that nobody has found: the only one, or the one that is nearest in worth to a stray."""
    found = {index for run in play.runs.values() for index in run.visit_to(point.id).found}
    kind = stray.kind if stray else "ordinary"
    missing = [code for index, code in enumerate(point.codes) if code.kind == kind != "trap" and index not in found]
    if stray:
        return min(missing, key=lambda code: abs(code.points - stray.points), default=None)
    return missing[0] if len(missing) == 1 else None
