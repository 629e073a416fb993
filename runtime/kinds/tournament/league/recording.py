"""Copies the matches that count from a tournament into tables, where `rating.py` finds them.

A stored match is never edited: a correction withdraws it and adds another. So a game's transaction and the rating's
share no row that either would wait for.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypedDict

from peewee import Field, chunked

import models
from models import Account, Appearance, Club, RatedMatch, Rating, TournamentListing
from runtime.database.statements import ROWS_PER_STATEMENT, insert_rows, run_sql
from runtime.engine.replicas import find_row
from runtime.kinds.tournament.league.rating import Due
from runtime.kinds.tournament.league.rows import rows_as
from scenarios.events import Event, Reset
from scenarios.state import Game, Role, Status
from scenarios.tournament.events import Advanced
from scenarios.tournament.formats.royale import MOST_IN_ROYALE
from scenarios.tournament.line_ups import playing
from scenarios.tournament.play import Match, Play
from scenarios.tournament.stage_events import StagesVoided

Ratings = dict[int, list[int]]  # the ids of the ratings that each seat plays for


class Finish(TypedDict):
    seat: int
    place: int
    score: int | None


class _Owned(NamedTuple):
    owner: int
    rating: int


def follow(game_id: int, game: Game[Play], events: Sequence[Event]) -> None:
    """In the transaction that stores `events`. A confirmation reads and writes only the matches that it moves."""
    if game.status is Status.CANCELLED or any(isinstance(event, Reset) for event in events):
        RatedMatch.update(game=None).where(RatedMatch.game == game_id).execute()
        TournamentListing.update(rated=None).where(TournamentListing.game == game_id).execute()
    moved = {match for event in events if isinstance(event, Advanced) for match in event.positions}
    has_lost_stages = any(isinstance(event, StagesVoided) for event in events)
    if game.status not in (Status.ACTIVE, Status.FINISHED) or not (moved or has_lost_stages):
        return
    (rated,) = run_sql("SELECT rated FROM tournament_listing WHERE game_id = ?", game_id).fetchone()
    if rated is None:
        take_in(game_id, game)
    elif rated:
        _record(game_id, game, None if has_lost_stages else moved)


def take_in(game_id: int, game: Game[Play]) -> None:
    """Settles once whether a drawn tournament counts, so that a host's later role rewrites no history."""
    host = find_row(game_id).host
    rated = not game.practice and (host is None or host.role == Role.ORGANISER)
    TournamentListing.update(rated=rated).where(TournamentListing.game == game_id).execute()
    if rated:
        _record(game_id, game, None)


def finishes_of(match: Match | None) -> list[Finish]:
    """Empty unless it was played and confirmed."""
    if match is None or match.position.state != "confirmed" or match.position.walkover:
        return []
    position = match.position
    places = position.places or [1 if position.draw or seat == position.winner else 2 for seat in position.sides]
    scores: Sequence[int | None] = position.kills or position.score or [None] * len(places)
    finishes: list[Finish] = [
        {"seat": seat, "place": place, "score": score}
        for seat, place, score in zip(position.sides, places, scores, strict=True)
        if seat and place
    ]
    # Rating takes the square of the sides, and a single game may have a thousand.
    return finishes if 2 <= len(finishes) <= MOST_IN_ROYALE else []


def _record(game_id: int, game: Game[Play], moved: Collection[int] | None) -> None:
    """With `moved` None, it compares every match."""
    rows = RatedMatch.select().where(RatedMatch.game == game_id)
    if moved is not None and len(moved) <= ROWS_PER_STATEMENT:
        rows = rows.where(RatedMatch.match.in_(list(moved)))
    stored = {row.match: row for row in rows}
    new: dict[int, list[Finish]] = {}
    for match_id in stored.keys() | game.play.matches.keys() if moved is None else moved:
        finishes, row = finishes_of(game.play.matches.get(match_id)), stored.get(match_id)
        if row and row.sides != finishes:
            RatedMatch.update(game=None).where(RatedMatch.id == row.id).execute()
        if finishes and not (row and row.sides == finishes):
            new[match_id] = finishes
    for match_id, at in _first_confirmed(game.play, new):
        # A correction keeps those who played, whoever has come off the bench since.
        ratings = _ratings_in(stored[match_id]) if match_id in stored else {}
        ratings |= _ratings_of(game, [each["seat"] for each in new[match_id] if each["seat"] not in ratings])
        _add(game_id, game.play.matches[match_id], at, new[match_id], ratings)


def _first_confirmed(play: Play, matches: Collection[int]) -> list[tuple[int, int]]:
    """Each match with the time of the ruling that settled it, oldest first. A correction does not move it."""
    found: dict[int, int] = {}
    for ruling in reversed(play.rulings):
        if len(found) == len(matches):
            break
        if ruling.match is not None and ruling.match in matches and ruling.kind in ("confirmed", "no_show"):
            found.setdefault(ruling.match, ruling.at)
    return list(found.items())[::-1]


def _add(game_id: int, match: Match, at: int, finishes: list[Finish], ratings: Ratings) -> None:
    row = RatedMatch.create(game=game_id, match=match.id, stage=match.fixture.stage, at=at, sides=finishes)
    insert_rows(
        "appearance (match_id, rating_id, seat, at, due)",
        [(row.id, rating, each["seat"], at, Due.NEW.value) for each in finishes for rating in ratings[each["seat"]]],
    )


def _ratings_in(row: RatedMatch) -> Ratings:
    ratings: Ratings = defaultdict(list)
    for appearance in Appearance.select().where(Appearance.match == row):
        ratings[appearance.seat].append(appearance.rating_id)
    return dict(ratings)


def _ratings_of(game: Game[Play], seats: Sequence[int]) -> Ratings:
    clubs = {club: seat for seat in seats if (club := game.play.entrants[seat].club)}
    players = {account: seat for seat in seats for account in playing(game, seat)}
    ratings: Ratings = {seat: [] for seat in seats}
    for table, column, seat_of in ((Club, Rating.club, clubs), (Account, Rating.account, players)):
        for owners in chunked(seat_of, ROWS_PER_STATEMENT):
            for owner, rating in _found_or_begun(table, column, owners):
                ratings[seat_of[owner]].append(rating)
    return ratings


def _found_or_begun(table: type[models.Table], column: Field, owners: list[int]) -> list[_Owned]:
    """Owners with their ratings' ids. An owner that has been deleted gets none."""
    query = Rating.select(column, Rating.id).where(column.in_(owners))
    found = rows_as(_Owned, query)
    if missing := set(owners).difference(owner for owner, _ in found):
        real = table.select(table.id).where(table.id.in_(list(missing)))
        Rating.insert_from(real, [column]).on_conflict_ignore().execute()
        found = rows_as(_Owned, query)
    return found
