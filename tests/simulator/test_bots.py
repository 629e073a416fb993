"""What holds for every game's chooser. The scripts write the games, with settings that differ from seed to seed."""

from random import Random

import pytest

from console.preparing.rehearsal import default_play
from console.preparing.rehearsal.stage import Cast, perform
from models import Game
from runtime.database.transactions import connection
from runtime.kinds.registry import KINDS
from runtime.settings import Settings
from scenarios import lifecycle
from scenarios.contract import Bot
from scenarios.state import LIVE, Status
from tests.simulator import runs
from tests.simulator.leaks import Secrets
from tests.simulator.people import PLAYERS, People
from tests.simulator.scripts import SCRIPTS
from tests.simulator.stage import Stage
from tests.support.table import ORGANISER, Table, login

SEEDS = range(25)
MOST_STEPS = 5_000
WITH_BOTS = [name for name, kind in KINDS.items() if kind.scenario.has_bots]


@pytest.fixture(scope="module")
def drafts(blank):
    """By kind and seed."""
    written = {}
    for seed in SEEDS:
        rng = Random(seed)
        with runs.copy_of(blank) as folder, Stage(Settings(folder, language="en"), rng) as stage, connection():
            people = People(smena := stage.workers[0])
            for script in SCRIPTS:
                row = Game.get_by_id(script(rng, people, Secrets(), smena).replay.id)
                written[script.kind, seed] = KINDS[script.kind].draft(row)
    return written


def move(table, account, skill):
    """Returns whether there was a move. A refusal fails the test."""
    body = lifecycle.choose_move(table.scenario, table.game, Bot(account, login, skill), table.now, table.rng)
    if body:
        table.send(account or ORGANISER, body)
    return bool(body)


@pytest.mark.parametrize("kind", WITH_BOTS)
def test_whatever_is_offered_is_accepted_and_bots_alone_end_the_game(drafts, kind):
    for seed in SEEDS:
        table, rng = Table(KINDS[kind].scenario, drafts[kind, seed].content, seed=seed), Random(seed)
        skill, everyone = rng.choice((0, 0.6, 1)), [None, *range(1, PLAYERS + 3)]
        while any(move(table, account, skill) for account in rng.sample(everyone, len(everyone))):
            pass
        table.start()
        moves = 0
        for _ in range(MOST_STEPS):
            moves += move(table, rng.choice(everyone), skill)
            table.wait(rng.choice((0, 0, 0, 0.001, 0.5)))
            if table.game.status not in LIVE:
                break
        assert table.game.status is Status.FINISHED, f"seed {seed}"
        assert moves, f"seed {seed}"
        assert not any(move(table, account, skill) for account in everyone), f"seed {seed}"


@pytest.mark.parametrize("kind", WITH_BOTS)
def test_the_chooser_alone_is_enough_for_a_rehearsal(drafts, kind):
    for seed in SEEDS:
        report = perform(default_play.play, KINDS[kind].scenario, drafts[kind, seed], Cast(4, 0.85, seed, "en"))
        assert str(report.story[-1][1]).endswith("wins."), f"seed {seed}: {report.cautions}"
        assert all((report.moves, report.length_s, report.places)), f"seed {seed}"
