"""What a long shift's table costs, in CPU time: all of each job, and its longest stretch with the event loop held."""

import argparse
import gc
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from models import Game, Member, Shift, Team
from runtime.database.statements import insert_rows
from runtime.database.transactions import transaction
from runtime.standings.shift import KeptTable, standings_of
from tests.results import week
from tests.support.site import Site

TEAM_SIZE = 25
RUNS = 5


def seed(site, players, games):
    """Finished games, written straight into the tables. Everyone plays in each, and in every fifth alone."""
    roster = [{"login": f"p{number}", "team": f"Team {number // TEAM_SIZE}"} for number in range(players)]
    site.account("p0")
    site.organiser.ok("POST", "roster", {"players": roster})
    teams = {team.id: team.name for team in Team.select()}
    team_of, random = {member.account_id: member.team_id for member in Member.select()}, Random(0)
    row = {"kind": "judged", "timezone": "UTC", "created_at": 0, "status": "FINISHED", "shift": 1, "counted": True}
    with transaction():
        Shift.update(standings_shown=True).execute()
        for number in range(games):
            game = Game.create(title=f"Game {number}", finished_at=number + 1, **row).id
            seat_of = team_of if number % 5 else {account: account for account in team_of}
            for_team = {seat: team_of[account] for account, seat in seat_of.items()}
            places = {seat: place for place, seat in enumerate(random.sample(list(for_team), len(for_team)), start=1)}
            sides = [(game, seat, places[seat], True, 1, team, teams[team]) for seat, team in for_team.items()]
            insert_rows("side (game_id, seat, place, final, shift_id, team_id, team_name)", sides)
            results = [(game, account, seat, places[seat]) for account, seat in seat_of.items()]
            insert_rows("result (game_id, account_id, seat, place)", results)
            entrants = [(game, account, teams[team]) for account, team in team_of.items()]
            insert_rows("entrant (game_id, account_id, played_for)", entrants)
    daily = week.contest(
        site.organiser, settings={"preset": "daily"}, teams=[{"name": name} for name in teams.values()]
    )
    return week.count(site.organiser, daily)


def measure(title, work, before=lambda: None):
    totals, stretches = [], []
    for _ in range(RUNS):
        before()
        marks = [time.process_time()]
        with patch("time.sleep", lambda _, marks=marks: marks.append(time.process_time())):
            work()
        marks.append(time.process_time())
        totals.append(marks[-1] - marks[0])
        stretches.append(max(map(float.__sub__, marks[1:], marks)))
    print(f"{title:36}{median(totals) * 1000:8.1f} ms{median(stretches) * 1000:12.1f} ms")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.standings", description=__doc__)
    parser.add_argument("--players", type=int, default=1500, help="default: 1500")
    parser.add_argument("--games", type=int, default=150, help="default: 150")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="smena-bench-") as scratch, closing(Site(Path(scratch))) as site:
        daily = seed(site, options.players, options.games)
        shift, console, phone, values = Shift.get(), site.browser("boss"), site.browser("p0"), iter(range(1, 100))

        gc.freeze()  # as the server does
        gc.set_threshold(20_000, 20, 20)

        def mark():
            site.now += 1000
            week.mark(site.organiser, daily, {"Team 0": next(values)})

        def page(browser, path):
            assert browser.get(path).status_code == 200

        print(f"{f'{options.players:,} players, {options.games} games':36}{'in all':>11}{'at a stretch':>15}")
        measure("The whole table, as after a restart", lambda: KeptTable(shift.id).current(shift))
        measure("The table after one mark", lambda: standings_of(shift), before=mark)
        measure("The table with nothing changed", lambda: standings_of(shift))
        measure("A mark", mark)
        measure("The console's page", lambda: page(console, week.PAGE))
        measure("A player's home page", lambda: page(phone, "/"))
        measure("The API", lambda: site.organiser.ok("GET", "shifts/1/standings"))


if __name__ == "__main__":
    main()
