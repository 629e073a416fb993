"""The one place that decides which parts of a game a person sees."""

from collections.abc import Iterable

from scenarios import notices
from scenarios.contract import Json, Lens
from scenarios.lifecycle import AnyGame, AnyScenario, start_as_of
from scenarios.shapes import CommonPart, CommonPublic, CommonStaff, Heading, ShownMessage, ShownNotice
from scenarios.state import Actor, Message, Role, Status

MESSAGES_SHOWN = 20


def may_see(game: AnyGame, actor: Actor | None) -> bool:
    """An author's solo run shows a draft, and is as private as one."""
    if game.status is not Status.DEVELOP and not (game.practice and game.host):
        return True
    return actor is not None and game.role_of(actor) in (Role.ORGANISER, Role.HOST)


def staff_role(game: AnyGame, actor: Actor | None) -> Role | None:
    """Whoever plays gets a player's view, whatever their role."""
    if actor is None or not may_see(game, actor):
        return None
    if game.status is not Status.DEVELOP and actor.account in game.seating.seat_of:
        return None
    role = game.role_of(actor)
    return None if role is Role.PLAYER else role


def heading(game: AnyGame, now: int) -> Heading:
    return {
        "title": game.title,
        "status": game.status.value,
        "reason": game.reason,
        "paused": game.paused_at is not None,
        "practice": game.practice,
        "run": game.run,
        "now": now,
        "starts_at": start_as_of(game, now),
        "auto_start": game.timed_start is not None,
        "timezone": game.timezone,
    }


def public_part(scenario: AnyScenario, game: AnyGame, lens: Lens) -> Json:
    if game.status is Status.DEVELOP:
        return {}
    common: CommonPublic = {"messages": _messages((m for m in game.messages if m.seat is None), lens)}
    public = {**scenario.public_view(game, lens), **common}
    if game.freeze is None:
        return public
    # After the finish, old places would be taken for the final ones.
    placings = [] if game.status is Status.FINISHED else game.freeze.placings
    common["frozen"] = {"at": game.freeze.at, "revealed_from": game.freeze.revealed_from}
    return {**public, **scenario.while_frozen(public, placings), **common}


def seat_part(scenario: AnyScenario, game: AnyGame, seat: int | None, lens: Lens) -> Json | None:
    if seat is None or game.status is Status.DEVELOP:
        return None
    messages = _messages((m for m in game.messages if m.seat == seat), lens) if game.messages else []
    common: CommonPart = {"messages": messages}
    return {**scenario.seat_view(game, seat, lens), **common}


def staff_part(scenario: AnyScenario, game: AnyGame, role: Role | None, lens: Lens) -> Json | None:
    if role is None:
        return None
    if game.status is Status.DEVELOP:
        return {}
    common: CommonStaff = {
        # A message to one team may give a hint or a code away, and moderators see neither.
        "messages": _messages((m for m in game.messages if m.seat is None or role is not Role.MODERATOR), lens),
        "start_missed": game.start_missed,
        "outage": {"ended_at": game.outage.ended_at, "lost_ms": game.outage.lost_ms} if game.outage else None,
    }
    return {**scenario.staff_view(game, role, lens), **common}


def notices_part(game: AnyGame, account: int | None, lens: Lens) -> list[ShownNotice]:
    return [] if account is None else [notices.shown(notice, lens) for notice in notices.addressed_to(game, account)]


def parts(scenario: AnyScenario, game: AnyGame, actor: Actor | None, lens: Lens) -> Json:
    seat = game.seating.seat_of.get(actor.account) if actor else None
    return {
        "role": game.role_of(actor).value if actor else None,
        "public": public_part(scenario, game, lens),
        "me": seat_part(scenario, game, seat, lens),
        "staff": staff_part(scenario, game, staff_role(game, actor), lens),
        "notices": notices_part(game, actor.account if actor else None, lens),
    }


def _messages(messages: Iterable[Message], lens: Lens) -> list[ShownMessage]:
    shown = list(messages)[-MESSAGES_SHOWN:]
    return [
        {"id": m.number, "at": m.at, "text": m.text, "team": m.team, "by": notices.shown_signature(m.by, lens)}
        for m in shown
    ]
