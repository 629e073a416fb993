"""What bots do in a tournament: they enter, check in and report, and the host confirms what will not confirm itself."""

from typing import Any

from scenarios.commands import Body
from scenarios.contract import Bot, Logins, Rng
from scenarios.state import Game, Status
from scenarios.tournament import ties
from scenarios.tournament.commands import CheckIn, Confirm, Finish, Join, OpenCheckIn, Report, SettleTie
from scenarios.tournament.line_ups import short_by
from scenarios.tournament.listed import spelling
from scenarios.tournament.match_room import steps
from scenarios.tournament.match_room.commands import BanMap, Ready
from scenarios.tournament.outcomes import Outcome
from scenarios.tournament.play import Match, Play

MOST_KILLS = 5
MOST_GOALS = 3


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> Body | None:
    play, running = game.play, game.status is Status.ACTIVE
    if bot.account is None:
        if not running:
            return _open_check_in(play)
        return _confirm(game, bot.login, rng) if play.unsettled else _draw_lots(game, bot.login, rng)
    if (seat := game.seating.seat_of.get(bot.account)) is None:
        return None if running or bot.account in play.kept_out else _join(game, bot.login(bot.account))
    if running:
        return _move_in_match(game, seat, bot.login, rng)
    return CheckIn() if play.check_in_open and not play.entrants[seat].checked_in else None


def next_match(play: Play, seat: int) -> Match | None:
    """A side plays its matches in their order."""
    return next((match for match in play.matches_of(seat) if match.position.state == "ready"), None)


def _open_check_in(play: Play) -> OpenCheckIn | None:
    return OpenCheckIn() if play.setup.check_in and play.entrants and not play.check_in_open else None


def _join(game: Game[Play], name: str) -> Join | None:
    """Where teams play, a bot fills one that is short, or else founds one under its own name."""
    play = game.play
    if short := next((each for each in play.entrants.values() if each.invitation and short_by(game, each.seat)), None):
        return Join(invitation=short.invitation)
    taken = (entrant.team and spelling(entrant.team) == spelling(name) for entrant in play.entrants.values())
    if len(play.entrants) >= play.setup.capacity or any(taken):
        return None
    return Join(team=name if play.setup.team_size > 1 else None)


def _move_in_match(game: Game[Play], seat: int, login: Logins, rng: Rng) -> Body | None:
    """A bot goes through the ready check and the veto, and then reports the whole match at once."""
    play = game.play
    match = next_match(play, seat)
    if match is None or seat in play.disqualified:
        return None
    meeting = play.meetings.of(match.id)
    if meeting.step == "ready":
        return None if seat in meeting.ready else Ready(match=match.id)
    if meeting.step == "ban":
        is_turn = seat == steps.bans_next(play, match)
        return (
            BanMap(match=match.id, map=play.setup.maps[rng.choice(steps.maps_left(play, match))]) if is_turn else None
        )
    return _report(play, match, seat, login, rng)


def _report(play: Play, match: Match, seat: int, login: Logins, rng: Rng) -> Report | None:
    if seat in match.reports:
        return None
    if match.is_battle:
        return Report(match=match.id, place=rng.choice(_free_places(play, match)), kills=rng.randint(0, MOST_KILLS))
    return Report(match=match.id, **_result(play, match, login, rng))


def _confirm(game: Game[Play], login: Logins, rng: Rng) -> Confirm | None:
    """Once all who can report have. A bare name cannot. A match that a moderator has taken is theirs."""
    play = game.play
    for match in (play.matches[match_id] for match_id in sorted(play.unsettled - play.meetings.taken.keys())):
        silent = (seat in game.seating.accounts_at and seat not in match.reports for seat in _contenders(play, match))
        if match.position.state == "ready" and not any(silent):
            if match.is_battle:
                return Confirm(match=match.id, results=_finishes(play, match, login, rng))
            return Confirm(match=match.id, **_result(play, match, login, rng))
    return None


def _draw_lots(game: Game[Play], login: Logins, rng: Rng) -> SettleTie | None:
    for tie in ties.waiting(game):
        names = [game.play.name(seat, login) for seat in tie.seats]
        rng.shuffle(names)
        return SettleTie(entrants=names)
    return None


def _free_places(play: Play, match: Match) -> list[int]:
    claimed = {report.place for report in match.reports.values()}
    return [place for place in range(1, len(_contenders(play, match)) + 1) if place not in claimed]


def _finishes(play: Play, match: Match, login: Logins, rng: Rng) -> list[Finish]:
    """In the order of the claims, with the free places drawn among the silent."""
    free = _free_places(play, match)
    rng.shuffle(free)
    claims = {seat: (report.place, report.kills) for seat, report in match.reports.items() if report.place}
    lines = {seat: claims.get(seat) or (free.pop(), 0) for seat in _contenders(play, match)}
    return [
        Finish(entrant=play.name(seat, login), place=place, kills=lines[seat][1])
        for place, seat in enumerate(sorted(lines, key=lines.__getitem__), start=1)
    ]


def _result(play: Play, match: Match, login: Logins, rng: Rng) -> dict[str, Any]:
    """Bots never dispute: the first to report draws the result, and the others agree."""
    claimed = (Outcome.of(each) for each in match.reports.values() if each.winner not in play.disqualified)
    outcome = next(claimed, None) or _any_outcome(play, match, rng)
    return outcome._asdict() | {"winner": play.name(outcome.winner, login) if outcome.winner else None}


def _any_outcome(play: Play, match: Match, rng: Rng) -> Outcome:
    """Only a sport with draws gets scores."""
    sides = _contenders(play, match)
    if not (play.setup.draws and play.best_of(match) == 1 and len(sides) == len(match.position.sides) == 2):
        return Outcome(rng.choice(sides))
    score = [rng.randint(0, MOST_GOALS) for _ in sides]
    if score[0] != score[1]:
        return Outcome(sides[score.index(max(score))], score)
    if play.may_draw(match):
        return Outcome(None, score, draw=True)
    winner = rng.choice(sides)
    return Outcome(winner, score, shootout=[5 if seat == winner else 4 for seat in sides])


def _contenders(play: Play, match: Match) -> list[int]:
    return [seat for seat in match.position.sides if seat and seat not in play.disqualified]
