"""Every code that was sent in a quest, as it was typed: the judged ones, and those refused unjudged."""

from typing import NamedTuple

from flask_babel import gettext

from models import RefusedCommand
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


def lines(game_id: int) -> list[Line]:
    words = {
        "ordinary": gettext("Accepted"),
        "bonus": gettext("Bonus"),
        "trap": gettext("Trap"),
        "wrong": gettext("Wrong code"),
        "already_found": gettext("Already found"),
        "already_tried": gettext("Already tried"),
        "in_transit": gettext("Not counted: sent on the way"),
        "other_point": gettext("Not counted: sent for another point"),
        "route_done": gettext("Not counted: sent after the finish"),
        "game_over": gettext("Not counted: sent after the finish"),
    }
    login = services().logins
    refused = RefusedCommand.select().where(RefusedCommand.game == game_id).order_by(RefusedCommand.id.desc())
    with services().engine.reading(game_id) as replica:
        play: Play = replica.game.play
        titles = {point.id: point.title for point in play.quest.points}
        found = [
            Line(a.at, run.name, login(a.account), titles[a.point], a.typed, words[a.verdict], a.points)
            for run in play.runs.values()
            for a in run.attempts[-LINES_SHOWN:]
        ]
        for row in refused.limit(LINES_SHOWN):
            if "code" in row.body:
                run = play.runs.get(replica.game.seating.seat_of.get(row.account_id, 0))
                team, point = run.name if run else "", titles.get(row.body["point"], "")
                found.append(Line(row.at, team, login(row.account_id), point, row.body["code"], words[row.reason], 0))
    return sorted(found, key=lambda line: line.at)[::-1][:LINES_SHOWN]
