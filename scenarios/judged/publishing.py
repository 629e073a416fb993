"""Bringing the contest, its later edits and its judges into the game."""

from scenarios.contract import Logins, reseat
from scenarios.events import Event, Seated, Unseated
from scenarios.judged import rotation, scoring
from scenarios.judged.commands import AppointJudge, DismissJudge
from scenarios.judged.contest import JUDGE_SEATS, MOST_JUDGES, Contest, problems
from scenarios.judged.events import JudgeAppointed, JudgeDismissed, Published
from scenarios.judged.play import Play
from scenarios.lifecycle import game_over
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, Game


def published(game: Game[Play], contest: Contest, plan: rotation.Plan) -> list[Event]:
    players = [(side.players_seat, side.accounts) for side in contest.sides]
    judges = [(judge.seat, [judge.account]) for judge in game.play.judges.values() if judge.account]
    return [Published(contest=contest, plan=plan), *reseat(game.seating, [*players, *judges])]


def republished(game: Game[Play], contest: Contest, now: int, login: Logins) -> list[Event]:
    play = game.play
    if game.status not in LIVE:
        raise game_over()
    require_publishable(play, contest, login)
    if _same(contest, play.contest):
        return []
    if play.began_at is None or contest.settings.crowding != play.contest.settings.crowding:
        return published(game, contest, rotation.planned(contest))
    turn = min(rotation.turn_to_join(contest.settings, now - play.began_at), rotation.turns_in(play.plan))
    return published(game, contest, rotation.extended(play.plan, contest, turn))


def require_publishable(play: Play, contest: Contest, login: Logins) -> None:
    if found := problems(contest) or losses(play, contest, login):
        raise Conflict("not_ready", Text("These edits cannot go into the game."), problems=found)


def _same(one: Contest, other: Contest) -> bool:
    return one.model_dump(mode="json") == other.model_dump(mode="json")


def losses(play: Play, contest: Contest, login: Logins) -> list[Text]:
    """What the edits would do to marks. Those that wait on a phone name their station by its number."""
    if play.began_at is None:
        return []
    found = []
    old, new = [station.title for station in play.contest.stations], [station.title for station in contest.stations]
    if len(new) < len(old) or any(title != new[index] and title in new for index, title in enumerate(old)):
        found.append(
            Text(
                "After the start, stations keep their order and none can be removed. "
                "Add new ones at the end, and give a weight of 0 to one that should not count."
            )
        )
    if contest.settings.unit != play.contest.settings.unit and play.changes:
        found.append(Text("There are marks already, so points cannot be changed for times, or times for points."))
    kept = {side.seat for side in contest.sides}
    for side in play.contest.sides:
        if side.seat not in kept and scoring.marks_of(play, side.seat):
            found.append(Text("“%(team)s” has marks. Clear them before you remove it.", team=side.called(login)))
    return found


def appointed(game: Game[Play], body: AppointJudge) -> list[Event]:
    """The caller has checked the stations, since a draft's are not in the journal."""
    judges = game.play.judges
    known = game.play.judge_with(body.account)
    on_paper = (change.event.judge or 0 for change in game.play.changes)
    number = known.number if known else max([0, *judges, *on_paper]) + 1
    if number > MOST_JUDGES:
        raise Conflict("too_many_judges", Text("A game can have at most %(most)s judges.", most=MOST_JUDGES))
    event = JudgeAppointed(judge=number, account=body.account, name=body.name, stations=sorted(set(body.stations)))
    return [event] if known else [event, Seated(seat=JUDGE_SEATS + number, accounts=[body.account])]


def dismissed(game: Game[Play], body: DismissJudge) -> list[Event]:
    judge = game.play.judge_with(body.account)
    return [JudgeDismissed(judge=judge.number), Unseated(accounts=[body.account])] if judge else []
