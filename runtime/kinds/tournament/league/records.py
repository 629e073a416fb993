"""What the public pages tell of a team or a player: rating, matches and tournaments."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, cast

from peewee import JOIN, ModelSelect, fn

from models import Account, Appearance, Club, ClubEntry, ClubMember, Entrant, Game, RatedMatch, Rating, Result, Side
from models import TournamentListing as Listing
from runtime.accounts.names import find_account
from runtime.database.transactions import LARGEST_ID
from runtime.engine.engine import Engine
from runtime.games import listed_for
from runtime.kinds.tournament.league.contenders import Contender, contenders_at, public_players
from runtime.kinds.tournament.league.rating import outcome_of
from runtime.kinds.tournament.league.rows import points_of
from scenarios.refusals import NotFound, Text
from scenarios.state import Role, Status


class Ranked(NamedTuple):
    place: int | None  # None: a disbanded team, which has left the list
    who: Contender
    rating: Rating


class PlayedMatch(NamedTuple):
    game: Game
    match: int
    stage: str
    at: int
    outcome: str
    place: int
    sides: int
    opponent: Contender | None  # if there was just one
    score: list[int] | None  # one's own first
    rating: int
    gain: int


class Entered(NamedTuple):
    game: Game
    place: int | None
    entrants: int


class _WithPlace(Protocol):
    """The columns that `tournaments_of` adds to a game."""

    place: int | None
    entrants: int


def find_team(team_id: int) -> Contender:
    if not (club := Club.get_or_none(Club.id == team_id) if 0 < team_id <= LARGEST_ID else None):
        raise NotFound("team_not_found", Text("There is no such team."))
    return Contender.of_club(club)


def has_page(account: Account) -> bool:
    """Staff have one only once they have played, so that it gives away no organiser's login."""
    if not public_players().where(Account.id == account.id).exists():
        return False
    return account.role == Role.PLAYER or Rating.select().where(Rating.account == account, Rating.played > 0).exists()


def find_player(login: str) -> Contender:
    account = find_account(login) if login.isprintable() else None
    if account is None or not has_page(account):
        raise NotFound("player_not_found", Text("This player has no public page."))
    return Contender.of_player(account)


def best_first(*, teams: bool) -> "ModelSelect[Rating]":
    """All who have played, each with their team or account."""
    if teams:
        ratings = Rating.select(Rating, Club).join(Club).where(Club.disbanded_at.is_null())
    else:
        public = Account.id.in_(public_players().select(Account.id))
        ratings = Rating.select(Rating, Account.id, Account.login).join(Account).where(public)
    return ratings.where(Rating.points.is_null(False)).order_by(Rating.points.desc(), Rating.id)


def ranked_lines(ratings: Sequence[Rating], skipped: int = 0) -> list[Ranked]:
    """For a stretch of `best_first`, which begins after `skipped` others. Equal ratings share a place."""
    place_at = {ratings[0].points: _place_of(ratings[0])} if ratings and skipped else {}
    return [
        Ranked(
            place_at.setdefault(each.points, place),
            _owner_of(each),
            each,
        )
        for place, each in enumerate(ratings, start=skipped + 1)
    ]


def standing_of(who: Contender) -> Ranked | None:
    """None until they have played a match that counts."""
    if not (rating := _ratings_of(who).where(Rating.points.is_null(False)).first()):
        return None
    return Ranked(None if who.club and who.club.disbanded_at else _place_of(rating), who, rating)


def members_of(club: Club) -> list[tuple[Contender, int | None]]:
    """Those who have a page, with their ratings."""
    members = list(public_players().join(ClubMember).where(ClubMember.club == club).order_by(ClubMember.id))
    points = points_of(Rating.account, (each.id for each in members))
    return [(Contender.of_player(each), points.get(each.id)) for each in members]


def teams_of(account: int) -> list[tuple[Contender, int | None]]:
    """With their ratings."""
    clubs = list(Club.select().join(ClubMember).where(ClubMember.account == account).order_by(ClubMember.id))
    points = points_of(Rating.club, (each.id for each in clubs))
    return [(Contender.of_club(each), points.get(each.id)) for each in clubs]


def appearances_of(who: Contender) -> "ModelSelect[Appearance]":
    """Newest first, each with its match and game."""
    own = Appearance.rating == _ratings_of(who).select(Rating.id).scalar()
    rows = Appearance.select(Appearance, RatedMatch, Game.id, Game.title, Game.timezone).join(RatedMatch).join(Game)
    rows = rows.where(own, Appearance.mu.is_null(False), Game.listed, ~Game.roster_only)
    return rows.order_by(Appearance.at.desc(), Appearance.match.desc())


def played_matches(engine: Engine, appearances: Sequence[Appearance]) -> list[PlayedMatch]:
    pairs = [each.match for each in appearances if len(each.match.sides) == 2]
    named = contenders_at(engine, {(match.game_id or 0, side["seat"]) for match in pairs for side in match.sides})

    def played(appearance: Appearance) -> PlayedMatch:
        match = appearance.match
        assert match.game is not None
        own, *others = sorted(match.sides, key=lambda side: side["seat"] != appearance.seat)
        is_pair = len(others) == 1
        return PlayedMatch(
            game=match.game,
            match=match.match,
            stage=match.stage,
            at=match.at,
            outcome=outcome_of(own["place"], [side["place"] for side in match.sides]),
            place=own["place"],
            sides=len(match.sides),
            opponent=named[match.game.id, others[0]["seat"]] if is_pair else None,
            score=[own["score"], others[0]["score"]] if is_pair and own["score"] is not None else None,
            rating=round(appearance.mu or 0),
            gain=appearance.gain or 0,
        )

    return list(map(played, appearances))


def tournaments_of(who: Contender) -> "ModelSelect[Game]":
    """The organisers' ones, those to come and the newest first. Give its rows to `entered`."""
    games = listed_for(None).join(Listing)
    if who.club:
        seat = (Side.game == Game.id) & (Side.seat == ClubEntry.seat) & Side.final
        games = games.join_from(Game, ClubEntry).where(ClubEntry.club == who.club)
        games = games.join_from(Game, Side, JOIN.LEFT_OUTER, on=seat).select_extend(Side.place)
    else:
        result = (Result.game == Game.id) & (Result.account == who.account)
        games = games.join_from(Game, Entrant).where(Entrant.account == who.account)
        games = games.join_from(Game, Result, JOIN.LEFT_OUTER, on=result).select_extend(Result.place)
    organisers = Account.select(Account.id).where(Account.role == Role.ORGANISER)
    will_count = Listing.rated.is_null() & (Game.host.is_null() | Game.host.in_(organisers))
    games = games.where(Game.status != Status.CANCELLED, Listing.rated | will_count).select_extend(Listing.entrants)
    when = fn.COALESCE(Game.finished_at, Game.starts_at, Game.created_at)
    return games.order_by(Game.status == Status.FINISHED, when.desc(), Game.id.desc()).objects()


def entered(games: Sequence[Game]) -> list[Entered]:
    placed = cast("Sequence[_WithPlace]", games)
    return [Entered(game, row.place, row.entrants) for game, row in zip(games, placed, strict=True)]


def titles_of(who: Contender) -> int:
    """How many of their tournaments they have won."""
    return int(tournaments_of(who).where((Side if who.club else Result).place == 1).count())


def _owner_of(rating: Rating) -> Contender:
    if rating.club:
        return Contender.of_club(rating.club)
    assert rating.account
    return Contender.of_player(rating.account)


def _ratings_of(who: Contender) -> "ModelSelect[Rating]":
    return Rating.select().where(Rating.club == who.club if who.club else Rating.account == who.account)


def _place_of(rating: Rating) -> int:
    return int(best_first(teams=rating.club_id is not None).where(Rating.points > rating.points).count()) + 1
