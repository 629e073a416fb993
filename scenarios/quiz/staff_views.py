"""What the host and the judges see of a quiz. Every list has a bound, since a crowd's answers renew it each second."""

from heapq import nsmallest
from itertools import islice

from scenarios.contract import Lens
from scenarios.quiz import pacing, views
from scenarios.quiz.asked import Asked, Group
from scenarios.quiz.play import Play
from scenarios.quiz.shapes import (
    QuizGroup,
    QuizNext,
    QuizOutlineLine,
    QuizScriptEntry,
    QuizSideLine,
    QuizStaff,
    SideKind,
)
from scenarios.state import Game, Role, Status

SINGLES_LISTED = 200
GROUPS_LISTED = 100
WORDS_LENGTH = 80

_SIGNS = {True: "+", False: "-"}


def staff_view(game: Game[Play], role: Role, lens: Lens) -> QuizStaff:
    play, sides, sees_ahead = game.play, game.play.sides, role is not Role.MODERATOR
    upcoming = play.upcoming if sees_ahead else None
    begun = max(play.round, play.numbered(play.reached).round if play.reached else 0)
    listed = [*sides.teams, *sides.bots, *list(islice(reversed(sides.singles), SINGLES_LISTED))[::-1]]
    return {
        "next": _next(game, lens) if game.status is Status.ACTIVE else None,
        "current": _script_entry(play.current, lens) if play.current else None,
        "upcoming": _script_entry(upcoming, lens) if upcoming else None,
        "rounds": [
            each if sees_ahead or each["number"] <= begun else {**each, "title": ""} for each in views.rounds(play)
        ],
        "questions": [_outline_line(asked, sees_ahead or asked.state != "waiting", lens) for asked in play.questions],
        "sides": [side_line(game, seat, lens) for seat in listed],
        "more_sides": len(sides) - len(listed),
        "guests": len(sides.guest_named),
        "most_guests": play.settings.most_guests,
    }


def _next(game: Game[Play], lens: Lens) -> QuizNext:
    play, step = game.play, pacing.next_step(game)
    does, asked = step
    return {
        "does": does,
        "question": asked.number if asked and does != "round" else None,
        "round": asked.round if asked else None,
        "unjudged": pacing.unjudged_at(play, step),
        "deadline": lens.deadline(play.deadline),
    }


def _script_entry(asked: Asked, lens: Lens) -> QuizScriptEntry:
    written = asked.question
    return {
        **views.question(asked, lens),
        "key": views.key(asked, lens),
        "accept": written.accept,
        "reject": written.reject,
    }


def _outline_line(asked: Asked, may_read: bool, lens: Lens) -> QuizOutlineLine:
    def urgency(group: Group) -> tuple[bool, bool, bool, int]:
        return not asked.awaits_ruling(group), group.by_key is not None, not group.near, -len(group.texts)

    groups = [group for group in asked.groups.values() if group.texts]
    listed = nsmallest(GROUPS_LISTED, groups, key=urgency)
    return {
        "number": asked.number,
        "round": asked.round,
        "type": asked.question.type,
        "text": _cut(asked.question.text) if may_read else "",
        "key": _cut(views.key_in_words(asked)) if may_read else "",
        "script": None if asked.state == "waiting" else _script_entry(asked, lens),
        "state": asked.state,
        "withdrawn": asked.withdrawn,
        "answered": len(asked.answered),
        "right": len(asked.outcome.gains),
        "unjudged": asked.unjudged,
        "groups": [_group(group) for group in listed],
        "more_groups": len(groups) - len(listed),
    }


def _group(group: Group) -> QuizGroup:
    ruled = group.ruling is not None
    return {"text": group.text, "sides": len(group.texts), "right": group.right, "near": group.near, "ruled": ruled}


def _cut(text: str) -> str:
    return text if len(text) <= WORDS_LENGTH else text[: WORDS_LENGTH - 1].rstrip() + "…"


def side_line(game: Game[Play], seat: int, lens: Lens) -> QuizSideLine:
    play = game.play
    shown = play.questions[: play.reached]
    marks = [asked.marks.get(seat) for asked in shown]
    return {
        **views.standing(play, play.tally, seat, lens),
        "kind": _kind(play, seat),
        "phones": seat in game.seating.accounts_at,
        "answered": play.current is not None and seat in play.current.answered,
        "marks": "".join(_sign(asked.verdict_so_far(seat), "?") if seat in asked.answered else "." for asked in shown),
        "paper": "".join(_sign(mark.right, "=") if mark else "." for mark in marks),
        "values": {str(mark.question): mark.value for mark in marks if mark and mark.value is not None},
    }


def _sign(right: bool | None, undecided: str) -> str:
    return undecided if right is None else _SIGNS[right]


def _kind(play: Play, seat: int) -> SideKind:
    if seat in play.sides.singles:
        return "guest" if play.sides.singles[seat] else "player"
    return "team" if seat in play.sides.teams else "bot"
