"""The shapes of the game's views, of its routes' replies and of the moderators' queue.

A class's name is its name in OpenAPI, so the released ones have no prefix.
"""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from scenarios.tournament.events import RulingKind
from scenarios.tournament.formats.base import BattleSplit, Layout, SplitBy
from scenarios.tournament.formats.progress import Legs, Playoff
from scenarios.tournament.formats.scoring import Column, Tiebreak
from scenarios.tournament.formats.sheet import Bracket, Stage
from scenarios.tournament.meeting import shapes as room
from scenarios.tournament.setup import BestOf, Format, Seeding

MatchState = Literal["pending", "ready", "reported", "disputed", "confirmed", "bye", "skipped"]


class Room(TypedDict):
    room_link: str | None
    room_id: str | None
    room_password: str | None


class Entrant(TypedDict):
    name: str
    players: Annotated[list[str], Field(description="A team's roster, the captain first")]
    is_login: Annotated[bool, Field(description="Its name is a single player's login")]
    by_staff: NotRequired[Annotated[bool, Field(description="Staff entered it: no captain, and perhaps no players")]]
    checked_in: bool
    disqualified: bool
    left: NotRequired[Annotated[Literal[True], Field(description="It has left a Swiss, or dropped out")]]
    club: NotRequired[Annotated[int, Field(description="The lasting team that it stands for")]]
    tag: NotRequired[str]
    captain: NotRequired[Annotated[str, Field(description="Of a lasting team, whose captain may be a substitute")]]
    substitutes: NotRequired[list[str]]
    short_by: NotRequired[Annotated[int, Field(description="How many more players it needs by the start")]]
    waiting: NotRequired[Annotated[int, Field(description="Its place on the waiting list, from 1")]]


class EntrantList(TypedDict):
    entrants: list[Entrant]
    waiting: NotRequired[Annotated[list[Entrant], Field(description="The waiting list, if there is one")]]


class Origin(TypedDict):
    match: int
    take: Literal["winner", "loser"]


class Match(TypedDict):
    id: int
    number: Annotated[int | None, Field(description="As the bracket shows it; null for a bye of the draw")]
    bracket: Bracket
    round: int
    round_shown: Annotated[
        int, Field(description="As the bracket shows it: a round of nothing but byes is not counted")
    ]
    stage: Stage
    stage_number: Annotated[int, Field(description="From 1: the matches of one stage are drawn together")]
    sides: list[str | None]
    in_teams: Annotated[bool, Field(description="The sides are teams, not logins")]
    seeds: list[int | None]
    byes: Annotated[list[bool], Field(description="Which of the null sides will stay empty")]
    origins: list[Origin | None]
    starts_at: NotRequired[Annotated[int, Field(description="By the timetable")]]
    venue: NotRequired[str | None]
    state: MatchState
    winner: str | None
    score: list[int] | None
    walkover: Literal["no_show", "disqualified"] | None
    draw: bool
    best_of: NotRequired[Annotated[BestOf, Field(description="Left out: the tournament's")]]
    shootout: NotRequired[list[int]]
    may_draw: NotRequired[Annotated[bool, Field(description="Without it, a level score takes a `shootout`")]]
    group: Annotated[int | None, Field(description="From 1")]
    struck_out: NotRequired[Annotated[bool, Field(description="A side has dropped out, and it does not count")]]
    places: NotRequired[Annotated[list[int | None], Field(description="In the order of `sides`; null: not placed")]]
    kills: NotRequired[list[int]]


class TournamentQualifier(TypedDict):
    group: int
    place: int


class TournamentForeseenMatch(Match):
    """A match of a stage that is not drawn yet. Its `id` holds only within the reply."""

    qualifiers: list[TournamentQualifier | None]


class TournamentForeseen(TypedDict):
    matches: list[TournamentForeseenMatch]


class TournamentTimetable(TypedDict):
    version: Annotated[int, Field(description="It changes with any time or venue")]
    match_minutes: Annotated[int | None, Field(description="Null: there is no timetable")]
    break_minutes: int
    venues: list[str]
    first_match: str | None
    day_ends: str | None


class MatchList(TypedDict):
    drawn_at: Annotated[int | None, Field(description="Changes when the tournament is reset and drawn again")]
    since: int | None
    revision: int
    matches: list[Match]
    removed: Annotated[list[int], Field(description="The matches that have gone since, with a voided stage")]


class TournamentReport(TypedDict):
    side: str
    by: str
    at: int
    winner: str | None
    score: list[int] | None
    draw: bool
    shootout: list[int] | None
    screenshot: str | None
    maps: NotRequired[list[room.TournamentMapResult]]
    place: NotRequired[Annotated[int, Field(description="In a battle royale, the side's own")]]
    kills: NotRequired[int]
    conflict: NotRequired[Annotated[bool, Field(description="Another side claims the same place")]]


class TournamentRuling(TypedDict):
    kind: RulingKind
    match: int | None
    entrant: Annotated[str | None, Field(description="The winner, or the one barred or let back")]
    score: list[int] | None
    draw: bool
    shootout: list[int] | None
    strike_out: bool
    dropped_out: bool
    order: Annotated[list[str] | None, Field(description="Of a settled tie, the best first")]
    by: Annotated[str | None, Field(description="Null when a result confirmed itself")]
    at: int
    reason: str


class TournamentReferral(TypedDict):
    """The ruling that a referee who plays has asked the moderators for."""

    by: str
    winner: str | None
    score: list[int] | None
    draw: bool
    shootout: list[int] | None
    no_show: bool
    reason: str


class TournamentEvidence(TypedDict):
    reports: list[TournamentReport]
    confirms_at: int | None


class TournamentLinedUpPlayer(TypedDict):
    login: str
    game_name: str
    game_uid: str
    captain: bool
    substitute: bool


class TournamentLineUp(TypedDict):
    name: str
    club: int | None
    tag: str | None
    logo: str | None
    players: list[TournamentLinedUpPlayer]


class MatchDetails(Match, TournamentEvidence):
    """Reports and rulings are for the match's sides and staff."""

    version: Annotated[int, Field(description="For a ruling to carry. It changes with the sides, claims and result")]
    room: Room | None
    rulings: list[TournamentRuling]
    referral: TournamentReferral | None
    may_set_room: bool
    may_report: bool
    may_confirm: bool
    may_correct: bool
    pairs_again: NotRequired[
        Annotated[int | None, Field(description="The Swiss round that a correction may pair again")]
    ]
    meeting: NotRequired[
        Annotated[room.TournamentMeeting, Field(description="For its sides, and staff who do not play")]
    ]
    chat: NotRequired[Annotated[list[room.TournamentLine], Field(description="With `meeting`: the latest lines")]]
    maps: NotRequired[Annotated[list[str], Field(description="With `meeting`: those that are not banned")]]
    line_ups: NotRequired[
        Annotated[list[TournamentLineUp | None], Field(description="With `meeting`, unless it is a crowd's: by side")]
    ]


class TournamentPlace(TypedDict):
    name: str
    place: int
    points: NotRequired[float]
    disqualified: NotRequired[Literal[True]]


class TournamentTableLine(TournamentPlace):
    played: int
    wins: int
    difference: int
    draws: NotRequired[int]
    losses: NotRequired[int]
    scored: NotRequired[int]
    conceded: NotRequired[int]
    head_to_head: NotRequired[Annotated[float, Field(description="Points among those tied with it")]]
    buchholz: NotRequired[float]
    kills: NotRequired[int]
    left: NotRequired[Literal[True]]
    split_by: NotRequired[
        Annotated[SplitBy | BattleSplit, Field(description="What parted it from those on the same points")]
    ]
    group: NotRequired[Annotated[int, Field(description="`place` is then within the group")]]
    advances: NotRequired[Annotated[bool, Field(description="To the play-off, as things stand")]]


class TournamentTable(TypedDict):
    table: Annotated[list[TournamentTableLine] | None, Field(description="Null if there is none, or it is frozen")]


class TournamentTie(TypedDict):
    """Entrants whom no tie-break splits, in places that advance."""

    group: int
    place: int
    entrants: Annotated[list[str], Field(description="Once settled, the best first")]
    settled: bool


class TournamentPoints(TypedDict):
    win: float
    draw: float
    loss: float


class TournamentLimitsOfEntry(TypedDict, total=False):
    min_team_size: Annotated[int, Field(description="Left out: 1")]
    waiting_list: Literal[True]
    waiting_count: int


class TournamentRules(TypedDict):
    description: str
    format: Format
    seeding: Seeding
    third_place: bool
    auto_confirm: bool
    best_of: BestOf
    semifinal_best_of: NotRequired[BestOf]
    final_best_of: NotRequired[BestOf]
    online: NotRequired[Annotated[room.TournamentOnline, Field(description="Left out: no match has a room to meet in")]]
    max_entrants: int | None
    team_size: int
    check_in: bool
    draws: bool
    points: TournamentPoints | None
    tiebreaks: list[Tiebreak] | None
    legs: Legs
    groups: int | None
    advance: int
    playoff: Playoff
    rounds: int | None
    matches: int
    place_points: list[float]
    kill_points: float


class TournamentRounds(TypedDict):
    paired: int
    planned: Annotated[int | None, Field(description="Null until the start has fixed it")]
    ran_out: Annotated[bool, Field(description="It ended early, since nothing but a rematch was left")]


class TournamentPublic(TournamentRules, TournamentLimitsOfEntry):
    layout: Annotated[Layout, Field(description="What the latest stage is shown as")]
    host: str | None
    capacity: int
    entrant_count: int
    entrants: Annotated[list[Entrant], Field(description="The first of them; `/entrants` has all")]
    in_teams: Annotated[bool, Field(description="Some entrants go by a name, not by a login")]
    takes_latecomers: bool
    has_rooms: Annotated[bool, Field(description="False in a sport, whose pages speak of no room")]
    check_in_open: bool
    checked_in_count: int
    bracket: Annotated[MatchList, Field(description="The latest changes; `/matches` has all")]
    table: Annotated[list[TournamentTableLine] | None, Field(description="Of a long one, the top; `/table` has all")]
    columns: Annotated[list[Column], Field(description="The figures that the table shows, in their order")]
    ties: Annotated[list[TournamentTie], Field(description="The play-off waits until each is settled")]
    round: Annotated[TournamentRounds | None, Field(description="Where rounds are paired one by one")]
    timetable: TournamentTimetable
    champion: str | None
    standings: list[TournamentPlace] | None


class TournamentNextMatch(TournamentEvidence):
    id: int
    room: Room
    next: NotRequired[room.TournamentTask]


class TournamentMe(Entrant, Room, room.TournamentRoomNews):
    invitation: str | None
    match: TournamentNextMatch | None
    has_bye: Annotated[bool, Field(description="In the Swiss round that is on")]


class TournamentStaff(Room, room.TournamentRoomNews, room.TournamentStuckMatches):
    kept_out: list[str]
    rulings: list[TournamentRuling]


class TournamentQueueItem(TypedDict):
    game: int
    title: str
    timezone: str
    confirms_itself: bool
    online: Annotated[bool, Field(description="Its matches have rooms to meet in")]
    reasons: Annotated[list[room.QueueReason], Field(description="The most urgent first")]
    since: Annotated[int | None, Field(description="When the first of them arose")]
    calls: list[room.TournamentCall]
    results: Annotated[list[room.TournamentSeries], Field(description="Each side's maps, also of an unfinished series")]
    taken_by: str | None
    is_mine: Annotated[bool, Field(description="The reader has taken it")]
    match: MatchDetails


class TournamentQueueTie(TournamentTie):
    game: int
    title: str
    timezone: str


class TournamentQueue(TypedDict):
    """The answer to the socket's `watch_queue`."""

    items: list[TournamentQueueItem]
    ties: Annotated[list[TournamentQueueTie], Field(description="A play-off waits for each")]
    total: Annotated[int, Field(description="Of matches, listed or not, and of ties")]


Public = TournamentPublic
Me = TournamentMe
Staff = TournamentStaff
