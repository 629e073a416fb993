"""Telling people, on the game's page, what has happened to them, who did it and why.

REMOVED = Phrase("cup.removed", "You were removed from “%(team)s”.")
return [Unseated(accounts=[ann]), tell(REMOVED(team=side), accounts=[ann], reason=body.reason)]
"""

from collections.abc import Iterable, Sequence
from typing import Any

from scenarios.contract import Audiences, Lens
from scenarios.events import Event, Notified, Reset, Unseated
from scenarios.shapes import ShownNotice, ShownSignature
from scenarios.state import SERVER, Actor, Game, Notice, Side, Signature
from scenarios.wording import PHRASES, KeyedText


def tell(
    words: KeyedText,
    *,
    seats: Iterable[int] = (),
    accounts: Iterable[int] = (),
    reason: str | None = None,
    signed: bool = True,
) -> Notified:
    """A seat's notice is read by whoever sits there; an account's stays with it, seated or not.

    A value in `words` is a number, a text that is erased with the command's sender, or a `Side`. Name a team by its
    side and a person by `Side(account)`, never by a text: only then is the name erased with its owner.
    The command's sender signs the notice. Give `signed=False` to what the rules did, whoever set them going.
    """
    values = words.values
    if odd := [name for name, value in values.items() if not isinstance(value, int | str | Side)]:
        raise TypeError(f"a notice cannot store {odd}")
    sides = {name: value for name, value in values.items() if isinstance(value, Side)}
    return Notified(
        key=words.phrase.key,
        numbers={name: value for name, value in values.items() if isinstance(value, int)},
        texts={name: value for name, value in values.items() if isinstance(value, str)},
        teams={name: side.name for name, side in sides.items() if side.name},
        people={name: side.seat for name, side in sides.items() if not side.name},
        reason=reason or None,
        seats=list(seats),
        accounts=list(accounts),
        signed=signed,
    )


def signature(game: Game[Any], actor: Actor) -> Signature | None:
    return None if actor == SERVER else Signature(actor.account, game.role_of(actor))


def stamped(events: Sequence[Event], at: int, by: Signature | None = None) -> list[Event]:
    """Dates and signs the notices among a decision's events, so that no rule has to carry the time and the sender."""
    return [
        event.model_copy(update={"at": at, "by": by if event.signed else None})
        if isinstance(event, Notified)
        else event
        for event in events
    ]


def evolve(game: Game[Any], event: Event) -> None:
    """Called before the event changes the seating."""
    board = game.notices
    match event:
        case Notified():
            values = {**event.numbers, **event.texts, **event.teams}
            notice = Notice(board.posted + 1, event.at, event.key, values, event.people, event.reason, event.by)
            board.post(notice, event.seats, event.accounts)
        case Reset():
            board.clear()
        case Unseated() if board.of_seat:
            # An emptied seat may be taken by another team, which must not read its past.
            leaving, seating = set(event.accounts), game.seating
            for seat in {seating.seat_of[account] for account in leaving if account in seating.seat_of}:
                if leaving.issuperset(seating.accounts_at[seat]):
                    board.of_seat.pop(seat, None)


def audiences(game: Game[Any], event: Notified) -> Audiences:
    seated = (account for seat in event.seats for account in game.seating.accounts_at.get(seat, ()))
    return Audiences(notified={*event.accounts, *seated})


def addressed_to(game: Game[Any], account: int) -> list[Notice]:
    return game.notices.read_by(account, game.seating.seat_of.get(account))


def shown(notice: Notice, lens: Lens) -> ShownNotice:
    logins = {name: lens.login(account) for name, account in notice.people.items()}
    return {
        "id": notice.number,
        "at": notice.at,
        "key": notice.key,
        "text": lens.translate(PHRASES[notice.key](**notice.values, **logins)),
        "reason": notice.reason,
        "by": shown_signature(notice.by, lens),
    }


def shown_signature(by: Signature | None, lens: Lens) -> ShownSignature | None:
    return None if by is None else {"role": by.role.value, "name": lens.login(by.account)}
