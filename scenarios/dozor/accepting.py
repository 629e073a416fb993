"""Accepting a code that the quest lacked or had wrong, and proposing such a fix."""

from difflib import get_close_matches
from functools import lru_cache

from scenarios.dozor.commands import AcceptCode, DismissSuspect
from scenarios.dozor.events import CodeAccepted, SuspectDismissed
from scenarios.dozor.matching import fold
from scenarios.dozor.orders import find_point, require_not_cancelled
from scenarios.dozor.play import Play
from scenarios.dozor.quest import MOST_CODES, MOST_SPELLINGS, Code, Point, code_faults
from scenarios.dozor.rejudging import revise
from scenarios.dozor.rules import fold_or_refuse
from scenarios.events import Event
from scenarios.refusals import Conflict, Invalid, NotFound, Text
from scenarios.state import Game

ALIKE = 0.5


def accept_code(game: Game[Play], command: AcceptCode, now: int) -> list[Event]:
    require_not_cancelled(game)
    point = find_point(game.play, command.point)
    index = _corrected(point, command)
    replaced = None if index is None else point.codes[index]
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
    same = point.by_folded_form.get(fold_or_refuse(command.code))
    if command.instead_of is None:
        return same
    if (index := point.by_folded_form.get(fold(command.instead_of))) is None:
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
        gone = fold(command.instead_of)
        forms = list(dict.fromkeys(value if fold(form) == gone else form for form in old.forms))
    bonus = old.kind != "ordinary"
    return Code(value=forms[0], spellings=forms[1:], points=command.points, bonus=bonus, exact=old.exact)


def dismiss_suspect(play: Play, command: DismissSuspect) -> list[Event]:
    point, folded = find_point(play, command.point).id, fold(command.code)
    return [SuspectDismissed(point=point, folded=folded)] if (point, folded) in play.suspects.open else []


def likely_fix(play: Play, point: Point, typed: str) -> AcceptCode:
    """Takes a wrong code for the one that it most looks like, or else for the only one that nobody has found."""
    found = {index for run in play.runs.values() for index in run.visit_to(point.id).found}
    forms = {form: index for form, index in point.by_folded_form.items() if point.codes[index].kind != "trap"}
    missing = [index for index, code in enumerate(point.codes) if code.kind == "ordinary" and index not in found]
    if closest := _closest(fold(typed), tuple(forms)):
        index = forms[closest]
    elif len(missing) == 1:
        index = missing[0]
    else:
        return AcceptCode(point=point.id, code=typed, points=point.least_worth)
    old = point.codes[index]
    # The stored code may well be right too, unless it is one slip away and nobody has ever sent it.
    keep_old = index in found or not closest
    return AcceptCode(point=point.id, code=typed, points=old.points, instead_of=old.value, keep_old=keep_old)


@lru_cache(maxsize=256)
def _closest(folded: str, forms: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(folded, forms, n=1, cutoff=ALIKE)), None)
