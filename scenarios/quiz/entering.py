"""Who plays: the organiser's teams, players who join, and guests."""

from collections.abc import Collection, Sequence

from scenarios.contract import Logins, reseat
from scenarios.events import Event, Seated, Unseated
from scenarios.lifecycle import game_over
from scenarios.notices import tell
from scenarios.quiz import pacing
from scenarios.quiz.commands import RenameGuest
from scenarios.quiz.content import MOST_SIDES, Team
from scenarios.quiz.events import GuestRenamed, Joined, Left, TeamsUpdated
from scenarios.quiz.play import Play, name_key
from scenarios.refusals import Conflict, Forbidden, NotFound, Refusal, Text
from scenarios.state import LIVE, Game, Side
from scenarios.wording import Phrase

RENAMED = Phrase("quiz.renamed", "You now play as “%(team)s”.")
REMOVED = Phrase("quiz.removed", "You were removed from this quiz.")


def may_join(game: Game[Play]) -> bool:
    sides = game.play.sides
    return game.status in LIVE and (game.play.settings.guests or not sides.teams) and len(sides) < MOST_SIDES


def takes_guests(game: Game[Play]) -> bool:
    settings = game.play.settings
    return may_join(game) and settings.guests and len(game.play.sides.guest_named) < settings.most_guests


def join(game: Game[Play], account: int, now: int) -> list[Event]:
    if game.status not in LIVE:
        raise game_over()
    if account in game.seating.seat_of:
        return []
    if game.play.sides.teams and not game.play.settings.guests:
        raise Conflict("teams_only", Text("This quiz is played in teams. Ask the organiser to put you in one."))
    return _seat(game, account, game.play.sides.singles.get(account), now)


def join_as_guest(game: Game[Play], account: int, name: str, now: int) -> list[Event]:
    if account in game.seating.seat_of:
        return []
    require_room_for_guest(game, name)
    return _seat(game, account, name, now)


def require_room_for_guest(game: Game[Play], name: str) -> None:
    """Can be asked before the guest has an account."""
    play = game.play
    if game.status not in LIVE:
        raise game_over()
    if not play.settings.guests:
        raise Forbidden("no_guests", Text("This quiz takes no guests. Sign in to play."))
    if len(play.sides.guest_named) >= play.settings.most_guests:
        text = Text("This quiz has no room for more guests: the limit is %(most)s.", most=play.settings.most_guests)
        raise Conflict("too_many_guests", text)
    _require_free(play, name)


def _seat(game: Game[Play], account: int, name: str | None, now: int) -> list[Event]:
    if account in game.play.sides.barred:
        raise Forbidden("removed", Text("You were removed from this quiz."))
    if len(game.play.sides) >= MOST_SIDES:
        raise Conflict("quiz_full", Text("This quiz is full: it takes %(most)s teams and players.", most=MOST_SIDES))
    return [Joined(seat=account, name=name), Seated(seat=account, accounts=[account]), *pacing.wake(game, now)]


def rename(game: Game[Play], command: RenameGuest) -> list[Event]:
    if (seat := game.play.sides.guest_named.get(name_key(command.team))) is None:
        raise _no_such_guest(command.team)
    if name_key(command.name) != name_key(command.team):
        _require_free(game.play, command.name)
    told = tell(RENAMED(team=Side(seat, name=command.name)), accounts=[seat])
    return [GuestRenamed(seat=seat, name=command.name), told]


def remove(game: Game[Play], name: str, login: Logins) -> list[Event]:
    sides = game.play.sides
    named = (seat for seat in sides.singles if sides.name(seat, login) == name)
    if (seat := sides.guest_named.get(name_key(name)) or next(named, None)) is None:
        raise _no_such_guest(name)
    if game.seating.seat_of.get(seat) != seat:  # they have gone on in a team
        return [Left(seat=seat, barred=False)]
    return [Unseated(accounts=[seat]), Left(seat=seat, barred=True), tell(REMOVED(), accounts=[seat])]


def update_teams(game: Game[Play], teams: list[Team]) -> list[Event]:
    if teams == list(game.play.sides.teams.values()):
        return []
    return [TeamsUpdated(teams=teams), *seat_teams(game, teams)]


def seat_teams(game: Game[Play], teams: Sequence[Team]) -> list[Event]:
    """A player who is put in a team leaves their own line of the table behind only if they have answered in it."""
    play = game.play
    members = {account for team in teams for account in team.players}
    alone = [(seat, [seat]) for seat in play.sides.singles if seat not in members]
    idle = (seat for seat in play.sides.singles if seat in members)
    left = [Left(seat=seat, barred=False) for seat in idle if not any(seat in q.answered for q in play.questions)]
    return [*reseat(game.seating, [*alone, *((team.seat, team.players) for team in teams)]), *left]


def seats_named(play: Play, names: Collection[str], login: Logins) -> dict[str, int]:
    """A team goes before a player whose login is its name."""
    seats: dict[str, int] = {}
    for seat in play.sides:
        if (name := play.sides.name(seat, login)) in names:
            seats.setdefault(name, seat)
            if len(seats) == len(names):
                return seats
    unknown = min(name for name in names if name not in seats)
    raise NotFound("unknown_team", Text("There is no team “%(team)s” in this game.", team=unknown))


def _require_free(play: Play, name: str) -> None:
    sides, key = play.sides, name_key(name)
    fixed = (*(team.name for team in sides.teams.values()), *sides.bots.values())
    if key in sides.guest_named or key in map(name_key, fixed):
        raise name_taken(name)


def name_taken(name: str) -> Refusal:
    return Conflict("name_taken", Text("Someone here is already called “%(name)s”. Choose another name.", name=name))


def _no_such_guest(name: str) -> Refusal:
    return NotFound("unknown_guest", Text("There is no guest “%(name)s” in this quiz.", name=name))
