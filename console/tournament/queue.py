"""The moderators' queue: every match that is disputed, called, overdue, referred or reported, and full ties."""

from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import get_args

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.actions import note
from console.base import STAFF, Page, find_or_404
from models import Game, TournamentListing
from runtime.database.transactions import connection, transaction
from runtime.engine.journal import Change
from runtime.games import live_first
from runtime.i18n import refusal_reply
from runtime.kinds.tournament.kind import TournamentKind, looking_at
from runtime.services import Services, services
from runtime.web.forms import local_target
from runtime.web.identity import require_sign_in
from scenarios.contract import Json
from scenarios.events import StatusChanged
from scenarios.refusals import Forbidden, Refusal, Text
from scenarios.state import Actor, Status
from scenarios.tournament import ties
from scenarios.tournament.events import Advanced, Recounted, ReferralDeclined, Referred, Reported
from scenarios.tournament.match_room.queueing import causes
from scenarios.tournament.match_room.views import RoomView
from scenarios.tournament.meeting.events import Called, CallsClosed, MapReported, Overdue, Readied, Taken
from scenarios.tournament.meeting.shapes import QueueReason
from scenarios.tournament.play import Match
from scenarios.tournament.shapes import TournamentQueue, TournamentQueueItem, TournamentQueueTie
from scenarios.tournament.timetable.state import Booked
from scenarios.tournament.views import Views
from scenarios.wording import Action

ROOM = "tournament:queue"
MATCHES_SHOWN = 40
GAMES_SHOWN = 100
CHANGES_THE_QUEUE = (
    *(Reported, MapReported, Recounted, Referred, ReferralDeclined, Advanced, StatusChanged),
    *(Called, CallsClosed, Overdue, Readied, Taken, Booked),  # a late Ready, or a later time, ends a stall
)

Urgency = tuple[int, bool, int]

LISTED = Action("tournament.listed", "Brought the tournament back to the lists")
HIDDEN = Action("tournament.hidden", "Hid the tournament from the lists")


def read_queue(smena: Services, actor: Actor) -> TournamentQueue:
    """Among matches with the same reason, the longest wait comes first. The moderator's own matches are left out."""
    listing = TournamentListing
    busy = listing.select().where(listing.reported + listing.disputed > 0)
    urgent: list[tuple[Urgency, TournamentQueueItem]] = []
    tied: list[TournamentQueueTie] = []
    total = 0
    for row in list(busy.order_by(listing.disputed.desc(), listing.id).limit(GAMES_SHOWN)):
        with suppress(Refusal), looking_at(smena.engine, row.game_id, actor) as views:
            seat = views.game.seating.seat_of.get(actor.account)
            waiting = [match for match in views.play.queued() if seat not in match.position.sides]
            total += len(waiting)
            waiting.sort(key=partial(_urgency, views))
            urgent += [
                (_urgency(views, match), _item(row.game_id, views, match, actor)) for match in waiting[:MATCHES_SHOWN]
            ]
            tied += [
                {
                    **ties.tie_view(views.play, tie, views.lens.login),
                    "game": row.game_id,
                    "title": views.game.title,
                    "timezone": views.game.timezone,
                }
                for tie in ties.waiting(views.game)
                if seat not in tie.seats
            ]
    items = [item for _, item in sorted(urgent, key=itemgetter(0))[:MATCHES_SHOWN]]
    return {"items": items, "ties": tied, "total": total + len(tied)}


def _urgency(views: Views, match: Match) -> Urgency:
    reason, since = next(causes(views.play, match))
    return get_args(QueueReason).index(reason), _confirms_itself(views, match), since or 0


def _confirms_itself(views: Views, match: Match) -> bool:
    return match.confirms_at is not None and views.game.status is Status.ACTIVE


def _item(game_id: int, views: Views, match: Match, actor: Actor) -> TournamentQueueItem:
    found, judge = list(causes(views.play, match)), views.play.meetings.taken.get(match.id)
    room = RoomView(views.game, views.lens, match, None)
    return {
        "game": game_id,
        "title": views.game.title,
        "timezone": views.game.timezone,
        "confirms_itself": _confirms_itself(views, match),
        "online": views.play.setup.has_match_room,
        "reasons": [cause.reason for cause in found],
        "since": min((cause.since for cause in found if cause.since), default=None),
        "calls": room.calls(),
        "results": room.results(),
        "taken_by": None if judge is None else views.lens.login(judge),
        "is_mine": judge == actor.account,
        "match": {**views.case_for(match, actor), "confirms_at": None},
    }


def serve_queue(smena: Services) -> None:
    """`watch_queue` answers with the queue. From then on `queue_changed` says when to ask again."""

    def watch(sid: str, *_: object) -> TournamentQueue | Json:
        actor = smena.clients[sid].actor
        if actor is None or actor.role not in STAFF:
            refusal = Forbidden("forbidden", Text("Your role does not allow this."))
            return refusal_reply(refusal, smena.clients.language_of(sid))
        smena.sockets.enter_room(sid, ROOM)
        with connection():
            return read_queue(smena, actor)

    def tell(change: Change) -> None:
        is_tournament = change.replica.kind.name == TournamentKind.name
        if is_tournament and any(isinstance(event, CHANGES_THE_QUEUE) for event in change.events):
            smena.emit("queue_changed", {}, ROOM)

    smena.sockets.on("watch_queue", watch)
    smena.engine.listeners.append(tell)


class QueuePage(Page):
    roles = STAFF
    icon = "check"

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Match queue"), endpoint="tournament_queue", url="queue")

    @expose("/")
    def index(self) -> ResponseReturnValue:
        live = live_first(Game.select().where(Game.kind == TournamentKind.name)).limit(GAMES_SHOWN)
        queue = read_queue(services(), require_sign_in().actor)
        page: str = self.render("console/tournament/queue.html", queue=queue, games=list(live), now=services().clock())
        return page

    @expose("/listed", methods=("POST",))
    def set_listed(self) -> ResponseReturnValue:
        """Hides a game from the lists, or brings it back. Its entrants and its host keep it."""
        game = find_or_404(Game, request.form.get("id", type=int))
        if game.kind != TournamentKind.name:
            abort(404)
        with transaction():
            game.listed = "listed" in request.form
            game.save()
            note(LISTED() if game.listed else HIDDEN(), game=game.id)
        return redirect(local_target(request.form.get("next")) or url_for(".index"))
