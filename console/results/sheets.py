"""Results as spreadsheets."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any

from flask import Response
from flask_babel import gettext

from console.spreadsheets import Cell, spreadsheet
from models import Account, Entrant, Game, Shift, Side
from runtime.accounts.names import login_key
from runtime.standings.game import Row
from runtime.standings.inputs import read_persons, roster_of
from runtime.standings.shift import Standings
from runtime.tally import Award, Line
from runtime.web.language import say
from scenarios.durations import stopwatch_time

NUMBER, NAME = 10, 28  # widths, in characters


def of_game(game: Game, rows: Sequence[Row], extension: str) -> Response:
    """A row for each team or player."""
    played = Account.id.in_(Entrant.select(Entrant.account).where(Entrant.game == game))
    named = Account.id.in_(Side.select(Side.player).where(Side.game == game))
    entrants = {account.id: account for account in Account.select().where(played | named)}
    widths = {
        gettext("Place"): NUMBER,
        gettext("Team or player"): NAME,
        _score_heading(rows): NUMBER,
        gettext("Logins"): NAME,
        gettext("Names"): 2 * NAME,
    }
    if any(row.timed for row in rows):
        widths |= {gettext("Points solved"): 2 * NUMBER, gettext("Time"): NUMBER, gettext("Time, seconds"): 2 * NUMBER}
    if names_teams := any(row.played_for not in (None, row.name) for row in rows):
        widths[gettext("Played for")] = NAME
    if has_notes := any(row.disqualified for row in rows):
        widths[gettext("Note")] = NAME

    def cells(row: Row) -> list[Cell]:
        players = [entrants[account] for account in row.accounts if account in entrants]
        logins, names = (player.login for player in players), (player.name for player in players if player.name)
        team = [row.played_for or ""] if names_teams else []
        why = ": ".join(filter(None, (gettext("Disqualification"), row.why_disqualified)))
        note = [why if row.disqualified else ""] if has_notes else []
        timed: list[Cell] = [row.timed.solved, stopwatch_time(row.timed.time_s), row.timed.time_s] if row.timed else []
        return [row.place, row.name, _score(row), ", ".join(logins), ", ".join(names), *timed, *team, *note]

    return spreadsheet(gettext("%(title)s, results", title=game.title), extension, widths, map(cells, rows))


def of_game_by_person(game: Game, rows: Sequence[Row], extension: str) -> Response:
    """A row for each person, with their side's result. A side with no accounts keeps one, under its name."""
    persons = {
        account: (name, login) for account, login, _, name in read_persons({a for r in rows for a in r.accounts})
    }
    headings = {
        gettext("Place"): NUMBER,
        gettext("Name"): NAME,
        gettext("Login"): NAME,
        gettext("Team or player"): NAME,
    }
    widths = headings | {gettext("Played for"): NAME, _score_heading(rows): NUMBER}
    table: list[list[Cell]] = [
        [row.place, *person, row.name, row.played_for or "", _score(row)]
        for row in rows
        for person in sorted(persons[each] for each in row.accounts if each in persons) or [("", "")]
    ]
    return spreadsheet(gettext("%(title)s, by person", title=game.title), extension, widths, table)


def _score_heading(rows: Sequence[Row]) -> str:
    return str(gettext("Result") if any(row.written is not None for row in rows) else gettext("Points won"))


def _score(row: Row) -> Cell:
    if row.written is not None:
        return row.written
    return "" if row.score is None else row.score


def of_teams(shift: Shift, standings: Standings, extension: str) -> Response:
    divided = any(standings.divisions)
    about = {gettext("Team"): NAME} | ({gettext("Division"): NAME} if divided else {})
    widths = _with_games({gettext("Place"): NUMBER, **about, gettext("Total"): NUMBER}, standings)
    rows = (
        [line.place, line.who, *[line.division or ""] * divided, *_points(standings, line, line.who)]
        for line in standings.teams
    )
    return spreadsheet(gettext("%(shift)s, teams", shift=shift.name), extension, widths, rows)


def of_players(shift: Shift, standings: Standings, extension: str) -> Response:
    about = {gettext("Login"): NAME, gettext("Name"): NAME, gettext("Team"): NAME}
    widths = _with_games({gettext("Place"): NUMBER, **about, gettext("Total"): NUMBER}, standings)
    rows = (
        [line.place, who.login, who.name, standings.team_of.get(who.id, ""), *_points(standings, line, who.id)]
        for line in standings.players
        for who in [line.who]
    )
    return spreadsheet(gettext("%(shift)s, players", shift=shift.name), extension, widths, rows)


def of_people(shift: Shift, standings: Standings, extension: str) -> Response:
    """A row for everyone on the roster or in the table, with their team's result and their own."""
    teams, own = {line.who: line for line in standings.teams}, {line.who.id: line for line in standings.players}
    persons = read_persons({*own, *(account for account, *_ in roster_of(shift.id))})
    widths = dict.fromkeys((gettext("Name"), gettext("Login"), gettext("Team"), gettext("Division")), NAME)
    results = gettext("Team’s place"), gettext("Team’s points"), gettext("Own place"), gettext("Own points")
    rows: list[list[Cell]] = []
    for account, login, _, name in sorted(persons, key=lambda person: login_key(person[3] or person[1])):
        team, line = teams.get(standings.team_of.get(account, "")), own.get(account)
        of_team: list[Cell] = [team.who, team.division or "", team.place, team.total] if team else [""] * 4
        rows.append([name, login, *of_team, line.place if line else "", line.total if line else ""])
    title = gettext("%(title)s, by person", title=shift.name)
    return spreadsheet(title, extension, widths | dict.fromkeys(results, 2 * NUMBER), rows)


def point_cells(awards: Iterable[Award | None]) -> list[Cell]:
    return [award.points if award else "" for award in awards]


def _points(standings: Standings, line: Line[Any], who: str | int) -> list[Cell]:
    awarded = standings.awarded(who)
    given: list[Cell] = ["" if awarded is None else awarded] if standings.given else []
    return [line.total, *point_cells(line.awards), *given]


def _with_games(widths: dict[str, int], standings: Standings) -> dict[str, int]:
    titles = [game.title for game in standings.games] + [say(pool.heading) for pool in standings.pools]
    return with_titles(widths, titles + [gettext("Awards and fines")] * bool(standings.given))


def with_titles(widths: dict[str, int], titles: Iterable[str]) -> dict[str, int]:
    """Two games may have one title, and each needs its column."""
    for title in titles:
        numbered = (f"{title} ({number})" for number in count(2))
        widths[next(each for each in chain([title], numbered) if each not in widths)] = min(len(title) + 4, NAME)
    return widths
