"""Stores the sides of every finished game, also those with no accounts, and lets any game have teams."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CharField,
    Database,
    ForeignKeyField,
    IntegerField,
    JSONField,
    Model,
    SqliteDatabase,
)
from playhouse.migrate import SchemaMigrator
from playhouse.sqlite_ext import AutoIncrementField

from runtime.database.statements import insert_rows
from runtime.sides import Allegiances
from scenarios import lifecycle
from scenarios.events import EVENT_TYPES
from scenarios.state import Game as State
from scenarios.state import Side as Participant

log = logging.getLogger("runtime.migrations")

Run = Callable[..., Any]
Places = dict[int, tuple[Participant, int, int | None]]  # by seat, with the place and the score


class _Finished(NamedTuple):
    id: int
    shift: int | None
    places: Places
    final: bool


def up(migrator: SchemaMigrator, db: Database) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    _create_tables(db)
    run("INSERT INTO game_team (game_id, team_id, route) SELECT game_id, team_id, route FROM dozor_team ORDER BY id")
    run("DROP TABLE dozor_team")
    run("ALTER TABLE entrant ADD COLUMN played_for VARCHAR(255)")
    run("ALTER TABLE result ADD COLUMN seat INTEGER")
    finished = run("SELECT id, kind, shift_id FROM game WHERE status = 'FINISHED' AND NOT practice ORDER BY id")
    games = [_Finished(game, shift, *_places(run, game, kind)) for game, kind, shift in finished.fetchall()]
    # A team may have been renamed since. A game that was given the team tells what it was called.
    called = {(game.shift, side.name): side.team for game in games for side, *_ in game.places.values() if side.team}
    for game in games:
        _store_sides(db, run, game, called)


def _create_tables(db: Database) -> None:
    class Table(Model):
        id = AutoIncrementField() if isinstance(db, SqliteDatabase) else AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    # Only as the targets of keys.
    class Account(Table): ...

    class Game(Table): ...

    class Shift(Table): ...

    class Team(Table): ...

    class GameTeam(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
        team = ForeignKeyField(Team, on_delete="CASCADE")
        route = JSONField(default=list)

        class Meta:
            indexes = ((("game", "team"), True),)

    class Side(Table):
        game = ForeignKeyField(Game, on_delete="CASCADE", index=False)
        seat = IntegerField()
        name = CharField(null=True)
        place = IntegerField()
        score = BigIntegerField(null=True)
        final = BooleanField()
        shift = ForeignKeyField(Shift, null=True, on_delete="SET NULL")
        team_id = IntegerField(null=True)
        team_name = CharField(null=True)
        player = ForeignKeyField(Account, null=True, on_delete="SET NULL")

        class Meta:
            indexes = ((("game", "seat"), True),)

    db.create_tables([GameTeam, Side])


def _places(run: Run, game: int, kind: str) -> tuple[Places, bool]:
    """A place that was stored stays. The journal gives the seats, and the places that were never stored."""
    results = run(
        "SELECT id, account_id, team, place, score FROM result WHERE game_id = ? ORDER BY id", game
    ).fetchall()
    try:
        places, final = _replayed(run, game, kind)
    except Exception:  # one damaged game must not keep the server from starting
        log.warning("The journal of game %s cannot be read, so it keeps only the places that were stored", game)
        places, final = _as_stored(results), True
    seat_of = {account: seat for seat, (side, *_) in places.items() for account in side.accounts}
    for result, account, _, place, score in results:
        if (seat := seat_of.get(account)) is not None:
            places[seat] = (places[seat][0], place, score)
            run("UPDATE result SET seat = ? WHERE id = ?", seat, result)
    return places, final


def _store_sides(db: Database, run: Run, game: _Finished, called: Mapping[tuple[int | None, str | None], int]) -> None:
    teams, rows = Allegiances(game.id, game.shift, run), []
    is_erased = run("SELECT 1 FROM shift WHERE id = ? AND erased_at IS NOT NULL", game.shift).fetchone()
    for side, place, score in sorted(game.places.values(), key=lambda each: each[1]):
        is_bare_name = not side.accounts and side.team is None
        allegiance = teams.of(replace(side, team=called.get((game.shift, side.name))) if is_bare_name else side)
        if is_bare_name and is_erased and allegiance.team_id is None:
            # It may be a child's name, which must not come back as a line of the shift's table.
            allegiance = allegiance._replace(team_name=f"…{game.id}-{side.seat}")
        rows.append((game.id, side.seat, side.name, place, score, game.final, *allegiance))
        for account, team in teams.of_players(side, allegiance).items():
            run("UPDATE entrant SET played_for = ? WHERE game_id = ? AND account_id = ?", team, game.id, account)
    insert_rows("side (game_id, seat, name, place, score, final, shift_id, team_id, team_name, player_id)", rows, db)


def _replayed(run: Run, game: int, kind: str) -> tuple[Places, bool]:
    """Also whether the places are out of any freeze. Released events stay readable, and the rules need no table."""
    scenario = getattr(import_module(f"scenarios.{kind}"), kind.title())()
    state = State(play=scenario.new_play())
    journal = run("SELECT name, version, data FROM journal_entry WHERE game_id = ? ORDER BY seq", game)
    for name, version, data in journal.fetchall():
        lifecycle.evolve(scenario, state, EVENT_TYPES[name, version].model_validate_json(data))
    sides = {side.seat: side for side in scenario.sides(state)}
    return {each.seat: (sides[each.seat], each.place, each.score) for each in scenario.results(state)}, not state.freeze


def _as_stored(results: list[Any]) -> Places:
    """A side sits at the seat of its first player."""
    sides: dict[str | int, tuple[list[int], str | None, int, int | None]] = {}
    for _, account, team, place, score in results:
        if account is not None:
            sides.setdefault(team or account, ([], team, place, score))[0].append(account)
    return {at[0]: (Participant(at[0], at, team), place, score) for at, team, place, score in sides.values()}
