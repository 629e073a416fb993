"""The checks that a report and a ruling share: the match, the winner named, and the score."""

from scenarios.contract import Logins
from scenarios.lifecycle import require_active
from scenarios.refusals import Conflict, Invalid, Text
from scenarios.state import Game, Status
from scenarios.tournament import actions
from scenarios.tournament.commands import AboutMatch, Ruling
from scenarios.tournament.play import Match, Play


def require_drawn(game: Game[Play]) -> None:
    if game.status is not Status.FINISHED:
        require_active(game)


def awaits_ruling(game: Game[Play], match: Match) -> bool:
    """A reported or referred match does so even after an early finish."""
    is_queued = match.id in game.play.waiting or match.id in game.play.referrals
    is_open = game.status is Status.ACTIVE or (game.status is Status.FINISHED and is_queued)
    return is_open and match.position.state == "ready"


def meant_match(game: Game[Play], command: AboutMatch, login: Logins) -> Match:
    require_drawn(game)
    match = game.play.match(command.match)
    if command.sides is not None and command.sides != [s and game.play.name(s, login) for s in match.position.sides]:
        raise Conflict("match_changed", Text("The sides of this match have changed. Look at it again."))
    return match


def require_unchanged(play: Play, match: Match, command: Ruling, login: Logins) -> None:
    if command.version not in (None, match.version):
        raise Conflict("match_changed", _latest_change(play, match, login), version=match.version)


def _latest_change(play: Play, match: Match, login: Logins) -> Text:
    def result(winner: int | None, score: list[int] | None) -> Text:
        return actions.result(play.name(winner, login) if winner else None, score)

    if report := match.latest_report:
        return Text(
            "%(who)s reported while you had this match open: %(result)s. Check it, and send yours again.",
            who=login(report.by),
            result=result(report.winner, report.score),
        )
    ruling = next((each for each in reversed(play.rulings) if each.match == match.id), None)
    if ruling and ruling.by and match.position.ruled:
        return Text(
            "%(who)s changed this result while you had it open: %(result)s. Check it, and send yours again.",
            who=login(ruling.by),
            result=result(ruling.entrant, ruling.score),
        )
    return Text("This match changed while you had it open. Look at it again.")


def require_ready(game: Game[Play], match: Match, login: Logins) -> None:
    """Whoever comes second to a match is told what was decided, and by whom."""
    position = match.position
    if position.state == "confirmed":
        by = next((each.by for each in reversed(game.play.rulings) if each.match == match.id), None)
        winner = game.play.name(position.winner, login) if position.winner else "—"
        text = (
            Text("%(who)s has already settled this match. Winner: %(winner)s.", who=login(by), winner=winner)
            if by and position.ruled
            else Text("This match is already settled. Winner: %(winner)s.", winner=winner)
        )
        raise Conflict("already_confirmed", text)
    require_active(game)
    if position.state == "pending":
        raise Conflict("match_not_ready", Text("The sides of this match are not known yet."))
    if position.state != "ready":
        raise Conflict("match_not_played", Text("This match is not played."))


def named_winner(play: Play, match: Match, name: str, login: Logins) -> int:
    winner = next((seat for seat in match.position.sides if seat and play.name(seat, login) == name), None)
    if winner is None:
        raise Invalid("not_a_side", Text("“%(name)s” does not play in this match.", name=name))
    if winner in play.disqualified and not match.position.settled:
        raise Conflict("disqualified", Text("“%(name)s” is disqualified.", name=name))
    return winner


def check_score(play: Play, match: Match, winner: int | None, score: list[int] | None) -> None:
    if score is None:
        return
    sides, best_of = match.position.sides, play.setup.best_of
    if winner is None or len(score) != len(sides):
        raise Invalid("bad_score", Text("A score needs a winner, and one number for each side."))
    won = score[sides.index(winner)]
    if sum(points >= won for points in score) > 1:
        raise Invalid("bad_score", Text("The winner must have the highest score."))
    if best_of > 1 and won != (needed := best_of // 2 + 1):
        text = Text("In a best of %(games)s the winner’s score is %(needed)s.", games=best_of, needed=needed)
        raise Invalid("bad_score", text)


def reported_score(match: Match, winner: int) -> list[int] | None:
    """The score that goes with this winner, unless the reports give several."""
    scores = {tuple(each.score) for each in match.reports.values() if each.winner == winner and each.score}
    return list(scores.pop()) if len(scores) == 1 else None
