"""A data folder with two long shifts: one that is on, and one that has ended and can be erased."""

import json
import os
import shutil
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from models import Game, Member, Shift, Team
from runtime.database.statements import insert_rows, run_sql
from runtime.database.transactions import transaction
from runtime.settings import Settings
from runtime.zones import system_clock
from tests.bench import seed
from tests.results import week
from tests.support.server import Server

TEAM_SIZE = 25
FACTS = "facts.json"


@dataclass(frozen=True)
class LongShift:
    id: int
    ended: int  # the other shift
    daily: int  # a judged event that counts while it runs
    players: list[seed.Player]


def copy_into(folder, players, games):
    """It is built once, beside `folder`, or in BENCH_SHIFTS to outlast the benchmark."""
    built = Path(os.environ.get("BENCH_SHIFTS", folder.parent)) / f"shift-{players}-{games}"
    if not (built / FACTS).exists():
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir(parents=True)
        (built / FACTS).write_text(json.dumps(asdict(_build(built, players, games))))
    shutil.copytree(built, folder, dirs_exist_ok=True)
    facts = json.loads((built / FACTS).read_text())
    return LongShift(**facts | {"players": [seed.Player(**each) for each in facts["players"]]})


def _build(folder, size, games):
    settings = Settings(folder / "data")
    with seed.opened(settings):
        players = seed.add_players(2 * size)
    with closing(Server(folder)) as server:
        ended = enrol(server.organiser, [player.login for player in players[size:]])
        with seed.opened(settings), transaction():
            Shift.update(ends_at=system_clock()).execute()
        shift = enrol(server.organiser, [player.login for player in players[:size]])
        daily = start_daily_contest(server.organiser, size)
    with seed.opened(settings):
        add_games(ended, games)
        add_games(shift, games)
    return LongShift(shift, ended, daily, players[:size])


def enrol(organiser, logins):
    roster = [{"login": login, "team": f"Team {number // TEAM_SIZE}"} for number, login in enumerate(logins)]
    return organiser.ok("POST", "roster", {"players": roster})["shift"]


def start_daily_contest(organiser, players):
    teams = [{"name": f"Team {number}"} for number in range(-(-players // TEAM_SIZE))]
    return week.count(organiser, week.contest(organiser, settings={"preset": "daily"}, teams=teams))


def add_games(shift, games):
    """Finished games, written straight into the tables. Everyone plays in each, and in every fifth alone."""
    teams = {team.id: team.name for team in Team.select().where(Team.shift == shift, Team.only_for.is_null())}
    team_of = {member.account_id: member.team_id for member in Member.select().where(Member.team.in_(list(teams)))}
    row = {"kind": "judged", "timezone": "UTC", "created_at": 0, "status": "FINISHED", "shift": shift, "counted": True}
    random = Random(0)
    with transaction():
        Shift.update(standings_shown=True).execute()
        for number in range(games):
            game = Game.create(title=f"Game {number}", finished_at=number + 1, **row).id
            alone = number % 5 == 0
            for_team = team_of if alone else {team: team for team in teams}
            places = enumerate(random.sample(list(for_team), len(for_team)), start=1)
            sides = [(game, seat, place, True, shift, for_team[seat], teams[for_team[seat]]) for place, seat in places]
            insert_rows("side (game_id, seat, place, final, shift_id, team_id, team_name)", sides)
            seated = "member.account_id" if alone else "member.team_id"
            played = f"FROM side JOIN member ON {seated} = seat AND member.team_id = side.team_id WHERE game_id = ?"
            results = "result (game_id, account_id, seat, place) SELECT game_id, account_id, seat, place"
            entrants = "entrant (game_id, account_id, played_for) SELECT game_id, account_id, team_name"
            for statement in (results, entrants):
                run_sql(f"INSERT INTO {statement} {played}", game)
