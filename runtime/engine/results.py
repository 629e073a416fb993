"""Stores a finished game's places: one row for each side, and one for each of its players."""

from collections import defaultdict
from collections.abc import Sequence

from peewee import chunked

from models import Entrant
from runtime.database.statements import ROWS_PER_STATEMENT, insert_rows, run_sql
from runtime.sides import Allegiance, Allegiances, note_first_teams
from scenarios.events import ClockSetBack, Event, Frozen, MessageSent, NothingChanged, Reset, Revealed, StatusChanged
from scenarios.lifecycle import AnyGame, AnyScenario
from scenarios.state import Placing, Side, Status

_Place = tuple[int, str | None, int, float | None]  # seat, name, place and score

# After these a finished game keeps the places that it has, even if a later release would rank it otherwise.
_LEAVE_PLACES_ALONE = (Frozen, Revealed, MessageSent, NothingChanged, ClockSetBack)


def store(game_id: int, scenario: AnyScenario, game: AnyGame, events: Sequence[Event], *, was_finished: bool) -> None:
    """The caller holds the transaction."""
    is_finished, is_reset = game.status is Status.FINISHED, any(isinstance(event, Reset) for event in events)
    if game.status is Status.ACTIVE and any(isinstance(event, StatusChanged) for event in events):
        note_first_teams(game_id)
    if game.practice or not (is_finished or was_finished or is_reset):
        return
    if was_finished:
        run_sql("DELETE FROM result WHERE game_id = ?", game_id)
    if is_reset:
        run_sql("DELETE FROM side WHERE game_id = ?", game_id)
        run_sql("UPDATE entrant SET played_for = NULL WHERE game_id = ?", game_id)
    # Frozen standings stay out of histories and of the shift's table until they are revealed.
    final = is_finished and not game.freeze
    if is_finished and not all(isinstance(event, _LEAVE_PLACES_ALONE) for event in events):
        places = _write_sides(game_id, scenario, game, final=final)
    else:
        run_sql("UPDATE side SET final = ? WHERE game_id = ?", final, game_id)
        places = run_sql("SELECT seat, name, place, score FROM side WHERE game_id = ? ORDER BY id", game_id).fetchall()
    if final:
        real = {account for (account,) in run_sql("SELECT account_id FROM entrant WHERE game_id = ?", game_id)}
        players = players_by_seat(scenario, game)
        best: dict[int, _Place] = {}  # a team may have several sides, as a concert's acts are
        for place in places:
            for account in players.get(place[0], ()):
                best.setdefault(account, place)
        rows = [(game_id, account, *place) for account, place in best.items() if account in real]
        insert_rows("result (game_id, account_id, seat, team, place, score)", rows)


def players_by_seat(scenario: AnyScenario, game: AnyGame) -> dict[int, Sequence[int]]:
    """A side's players need not sit at its own seat."""
    return {side.seat: side.accounts for side in scenario.sides(game)} | game.seating.accounts_at


def settle_again(game_id: int, sides: Sequence[Side]) -> None:
    """After a move to another shift: the stored places stay, and whom each played for is asked afresh."""
    run_sql("UPDATE game SET resettled = resettled + 1 WHERE id = ?", game_id)
    run_sql("UPDATE entrant SET played_for = NULL WHERE game_id = ?", game_id)
    note_first_teams(game_id)
    placed = {seat for (seat,) in run_sql("SELECT seat FROM side WHERE game_id = ?", game_id)}
    for seat, allegiance in _settle_allegiances(game_id, [side for side in sides if side.seat in placed]).items():
        columns = "shift_id = ?, team_id = ?, team_name = ?, player_id = ?"
        run_sql(f"UPDATE side SET {columns} WHERE game_id = ? AND seat = ?", *allegiance, game_id, seat)


def earning_nothing(scenario: AnyScenario, game: AnyGame, placings: Sequence[Placing]) -> set[int]:
    """The seats that get no points in a shift's standings: all of them, where nobody scored."""
    if all(each.score == 0 and not (each.timed and each.timed.solved) for each in placings):
        return {each.seat for each in placings}
    return {*scenario.took_no_part(game), *scenario.disqualified(game)}


def allegiances_now(game_id: int, shift: int | None) -> Allegiances:
    first_teams = "SELECT account_id, first_team_id, first_team_name FROM entrant WHERE first_team_id IS NOT NULL"
    return Allegiances(game_id, shift, at_start=run_sql(f"{first_teams} AND game_id = ?", game_id).fetchall())


def _write_sides(game_id: int, scenario: AnyScenario, game: AnyGame, *, final: bool) -> list[_Place]:
    """A correction changes the places, but not whom anyone played for."""
    sides = {side.seat: side for side in scenario.sides(game)}
    placings = sorted(scenario.results(game), key=lambda placing: placing.place)
    columns = "seat, name, shift_id, team_id, team_name, player_id"
    if stored := run_sql(f"SELECT {columns} FROM side WHERE game_id = ?", game_id).fetchall():
        run_sql("DELETE FROM side WHERE game_id = ?", game_id)
    allegiances = {seat: Allegiance(*rest) for seat, name, *rest in stored if not _is_mended(sides.get(seat), name)}
    if new := [sides[placing.seat] for placing in placings if placing.seat not in allegiances]:
        allegiances |= _settle_allegiances(game_id, new)
    places = [(each.seat, sides[each.seat].name, each.place, each.score) for each in placings]
    idle = earning_nothing(scenario, game, placings)
    insert_rows(
        "side (game_id, seat, name, place, score, final, earns, shift_id, team_id, team_name, player_id)",
        [(game_id, *place, final, place[0] not in idle, *allegiances[place[0]]) for place in places],
    )
    return places


def _is_mended(side: Side | None, stored_name: str | None) -> bool:
    """A bare name counts for whomever it spells, so mending a typo asks again."""
    return side is not None and not side.accounts and side.team is None and side.name != stored_name


def _settle_allegiances(game_id: int, sides: Sequence[Side]) -> dict[int, Allegiance]:
    (shift,) = run_sql("SELECT shift_id FROM game WHERE id = ?", game_id).fetchone()
    now = allegiances_now(game_id, shift)
    allegiances, players = {side.seat: now.of(side) for side in sides}, defaultdict(list)
    for side in sides:
        for account, team in now.of_players(side, allegiances[side.seat]).items():
            players[team].append(account)
    for team, accounts in players.items():
        for batch in chunked(accounts, ROWS_PER_STATEMENT):
            Entrant.update(played_for=team).where(Entrant.game == game_id, Entrant.account.in_(batch)).execute()
    return allegiances
