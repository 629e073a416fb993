"""A match room as its sides and staff see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from scenarios.contract import Lens
from scenarios.state import Game, Status
from scenarios.tournament import finishes
from scenarios.tournament.match_room import chat, queueing, series, steps
from scenarios.tournament.meeting import shapes
from scenarios.tournament.meeting.rules import RoomRules
from scenarios.tournament.meeting.state import Meeting
from scenarios.tournament.play import Match, Play

OWN_NEWS_SHOWN = 8
STUCK_SHOWN = 12


def online_view(rules: RoomRules) -> shapes.TournamentOnline:
    return {
        "ready_s": rules.ready_s,
        "ban_s": rules.ban_s,
        "report_s": rules.report_s,
        "chat": rules.chat,
        "maps": rules.maps,
    }


def news(play: Play, seat: int | None) -> list[shapes.TournamentNews]:
    """Of a seat's own matches, or for staff of all."""
    meetings = play.meetings
    ids: Iterable[int] = meetings.news
    if seat is not None:
        ids = sorted(play.entrants[seat].matches, key=lambda each: meetings.of(each).revision)[-OWN_NEWS_SHOWN:]
    return [
        {
            "match": match_id,
            "revision": (meeting := meetings.of(match_id)).revision,
            "lines": sum(meeting.talk.said.values()) - meeting.talk.said.get(seat, 0),
        }
        for match_id in ids
    ]


def stuck(play: Play, lens: Lens) -> shapes.TournamentStuckMatches:
    """For staff on the tournament's page: a player who hosts has no queue, and the bracket does not show a call."""

    def shown(match: Match) -> shapes.TournamentStuckMatch:
        judge = play.meetings.taken.get(match.id)
        return {
            "match": match.id,
            "number": match.fixture.number,
            "sides": [play.name(seat, lens.login) for seat in match.position.sides if seat] if match.is_pair else [],
            "reasons": [cause.reason for cause in queueing.causes(play, match)],
            "taken_by": None if judge is None else lens.login(judge),
        }

    if not play.setup.has_match_room:
        return {}
    return {"stuck": [shown(play.matches[match_id]) for match_id in islice(play.meetings.stuck, STUCK_SHOWN)]}


def is_disputed_by(match: Match, seat: int) -> bool:
    """In a battle, a dispute is only theirs who claim the same place."""
    return match.disputed and (not match.is_battle or seat in finishes.clashing(match.reports.values()))


@dataclass(frozen=True, slots=True)
class RoomView:
    """`seat` is the reader's: None for staff."""

    game: Game[Play]
    lens: Lens
    match: Match
    seat: int | None

    @property
    def _meeting(self) -> Meeting:
        return self.game.play.meetings.of(self.match.id)

    @property
    def _is_open(self) -> bool:
        return self.game.status is Status.ACTIVE and not self.match.position.settled

    def meeting(self, account: int) -> shapes.TournamentMeeting:
        play, match, meeting, seat = self.game.play, self.match, self._meeting, self.seat
        task = self.task() if seat is not None else None
        can_talk = match.has_met and self.game.status in (Status.ACTIVE, Status.FINISHED)
        plays = self._is_open and match.position.state == "ready" and seat is not None
        judge = play.meetings.taken.get(match.id)
        return {
            "revision": meeting.revision,
            "step": "done" if not self._is_open else "reported" if match.reports else meeting.step,
            "deadline": self._deadline(),
            "overdue": meeting.overdue_at is not None,
            "next": task,
            "side": None if seat is None else match.position.sides.index(seat),
            "best_of": play.best_of(match),
            "lobby": self._name(steps.by_seed(play, match)[0]) if match.has_met else None,
            "ready": [self._name(side) for side in steps.by_seed(play, match) if side in meeting.ready],
            "pool": self._pool(),
            "turn": self._name(steps.bans_next(play, match)) if meeting.step == "ban" else None,
            "results": self.results(),
            "calls": self.calls(),
            "taken_by": None if judge is None else self.lens.login(judge),
            "muted": self._muted(account),
            "has_chat": chat.has_chat(play, match),
            "may_ready": task is not None and task["do"] == "ready",
            "may_ban": task is not None and task["do"] == "ban",
            "may_say": can_talk and chat.has_chat(play, match) and not chat.is_silenced(play, account, seat),
            "may_call": can_talk and seat is not None,
            "may_report_map": plays and series.takes_maps(self.game, match),
            "may_moderate": can_talk and seat is None,
        }

    def task(self) -> shapes.TournamentTask:
        return {"do": (task := self._task()), "deadline": None if task == "done" else self._deadline()}

    def chat(self) -> list[shapes.TournamentLine]:
        return [
            {
                "id": said.line,
                "from": self.lens.login(said.by),
                "side": None if said.seat is None else self._name(said.seat),
                "text": said.text,
                "at": said.at,
            }
            for said in self._meeting.talk.lines
        ]

    def maps_left(self) -> list[str]:
        return [self.game.play.setup.maps[index] for index in steps.maps_left(self.game.play, self.match)]

    def results(self) -> list[shapes.TournamentSeries]:
        return [{"side": self._name(side), "maps": self.maps_of(side)} for side in self._meeting.played]

    def maps_of(self, seat: int) -> list[shapes.TournamentMapResult]:
        """They have names only after a veto that ran to its end."""
        left = self.maps_left()
        are_chosen = len(left) == self.game.play.best_of(self.match)
        return [
            {
                "number": each.number,
                "map": left[each.number - 1] if are_chosen else None,
                "score": each.score,
                "screenshot": self.lens.media_url(each.screenshot),
            }
            for each in self._meeting.played.get(seat, ())
        ]

    def calls(self) -> list[shapes.TournamentCall]:
        """The others do not get the text, or it would be a chat where there must be none."""
        return [
            {
                "side": self._name(call.seat),
                "by": self.lens.login(call.by),
                "text": call.text if self.seat in (None, call.seat) else "",
                "at": call.at,
            }
            for call in self._meeting.talk.calls.values()
        ]

    def _task(self) -> shapes.Task:
        play, match, meeting, seat = self.game.play, self.match, self._meeting, self.seat
        assert seat is not None
        if not self._is_open or seat in play.disqualified:
            return "done"
        if match.position.state == "pending":
            return "wait_opponent"
        if match.reports:
            return (
                "wait_moderator"
                if is_disputed_by(match, seat)
                else "wait_confirm"
                if seat in match.reports
                else "answer"
            )
        match meeting.step:
            case "ready":
                return "wait_ready" if seat in meeting.ready else "ready"
            case "ban":
                return "ban" if seat == steps.bans_next(play, match) else "wait_ban"
            case "scheduled":
                return "wait_slot"
            case "waiting" if play.setup.has_match_room:
                return "wait_earlier"
        return "play"

    def _deadline(self) -> int | None:
        at = self.match.confirms_at if self.match.reports else self.game.play.meetings.clocks.of(self.match.id)
        return self.lens.deadline(at) if self._is_open else None

    def _pool(self) -> list[shapes.TournamentPoolMap]:
        bans = {ban.map: ban for ban in self._meeting.bans}
        return [
            {
                "name": name,
                "banned_by": self._name(bans[index].seat) if index in bans else None,
                "by_chance": index in bans and bans[index].by_chance,
            }
            for index, name in enumerate(self.game.play.setup.maps)
        ]

    def _muted(self, account: int) -> list[str]:
        seated = self.game.seating.accounts_at
        players = (each for side in self.match.position.sides if side for each in seated.get(side, ()))
        shown = players if self.seat is None else [account]
        return [self.lens.login(each) for each in shown if each in self.game.play.meetings.muted]

    def _name(self, seat: int) -> str:
        return self.game.play.name(seat, self.lens.login)
