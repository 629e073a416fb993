"""Every code that was sent in a quest, as it was typed: the judged ones, and those refused unjudged."""

from heapq import nlargest
from typing import NamedTuple

from flask_babel import gettext

from console.dozor.running.late import Late, late_codes, newest_refusals
from runtime.giving_way import giving_way
from runtime.services import services
from scenarios.dozor.play import Play

LINES_SHOWN = 1000


class Line(NamedTuple):
    at: int
    team: str
    player: str
    point: str
    code: str
    verdict: str
    points: int
    wrong_at: int | None = None  # the point at which it could be accepted
    late: Late | None = None
    arrived_at: int | None = None  # of a code that waited on a phone


def lines(game_id: int) -> list[Line]:
    words = {
        "ordinary": gettext("Accepted"),
        "bonus": gettext("Bonus"),
        "trap": gettext("Trap"),
        "wrong": gettext("Wrong code"),
        "already_found": gettext("Already found"),
        "already_tried": gettext("Already tried"),
        "taken_back": gettext("Taken back"),
        "in_transit": gettext("Not counted: sent on the way"),
        "other_point": gettext("Not counted: sent for another point"),
        "route_done": gettext("Not counted: sent after the finish"),
        "game_over": gettext("Not counted: sent after the finish"),
    }
    engine, login = services().engine, services().logins
    with engine.reading(game_id) as replica:
        game = replica.game
    refusals = newest_refusals(game_id, game, LINES_SHOWN)
    # Codes wait for the game's lock, so only copies are taken under it.
    with engine.reading(game_id) as replica:
        play: Play = replica.game.play
        titles = {point.id: point.title for point in play.quest.points}
        teams, seat_of = {seat: run.name for seat, run in play.runs.items()}, dict(replica.game.seating.seat_of)
        attempts = [(run.name, run.attempts[-LINES_SHOWN:]) for run in play.runs.values()]
        late = {each.refusal: each for each in late_codes(replica.game, refusals)}

    last_first = ((team, attempt) for team, own in reversed(attempts) for attempt in reversed(own))
    found = []
    for team, a in giving_way(nlargest(LINES_SHOWN, giving_way(last_first), key=lambda pair: pair[1].at)[::-1]):
        judged = (login(a.account), titles.get(a.point, ""), a.typed, words[a.verdict], a.points)
        found.append(Line(a.at, team, *judged, a.point if a.verdict == "wrong" else None, arrived_at=a.arrived_at))
    for row in giving_way(refusals):
        sender = teams.get(seat_of.get(row.account_id, 0), ""), login(row.account_id)
        point = titles.get(row.body["point"], "")
        found.append(Line(row.at, *sender, point, row.body["code"], words[row.reason], 0, late=late.get(row.id)))
    return sorted(found, key=lambda line: line.at)[::-1][:LINES_SHOWN]
