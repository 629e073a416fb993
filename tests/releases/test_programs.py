"""A program that was written against a release keeps working."""

import json
import subprocess
import sys

import pytest

from runtime.moved import MOVED
from tests.releases import surface
from tests.results import camp
from tests.tools.fixture import FIXTURES

RELEASES = {path.parent.name: json.loads(path.read_text("utf-8")) for path in FIXTURES.glob("*/surface.json")}


def broken(names):
    for module, members in names.items():
        for name, old in members.items():
            try:
                new = surface.parameters(surface.look_up(module, name))
            except (ImportError, AttributeError):
                yield f"{module}:{name} is gone"
            else:
                if old is not None and new is not None and not surface.takes_every_call(new, old):
                    yield f"{module}:{name} took ({old}) and takes ({new})"


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_is_where_it_was_and_takes_the_same_arguments(release):
    assert list(broken(RELEASES[release]["names"])) == []


@pytest.mark.parametrize("release", RELEASES)
def test_every_route_flag_event_and_command_is_still_there(site, release):
    assert set(RELEASES[release]["entry_points"]) - set(surface.entry_points(site)) == set()


@pytest.mark.parametrize(
    ("new", "takes"),
    [
        ("game teams= :fresh", True),
        ("game teams= more= :fresh=", True),
        ("game teams= **choices", True),
        ("game teams :fresh", False),
        ("row teams= :fresh", False),
        ("game :teams= :fresh", False),
        ("game teams= :fresh :needed", False),
        ("game teams=", False),
    ],
)
def test_the_check_of_arguments_tells_a_break_from_an_addition(new, takes):
    assert surface.takes_every_call(new, "game teams= :fresh") is takes


def test_an_old_module_is_the_new_one_and_an_unknown_name_is_still_an_error():
    from runtime.engine import command_queue, desks

    assert (desks, desks.Desk) == (command_queue, command_queue.CommandQueue)
    assert not hasattr(desks, "Table")


@pytest.mark.parametrize("package", sorted({old.partition(".")[0] for old in MOVED}))
def test_an_old_path_works_as_the_first_import_of_a_program(package):
    old = min((old for old in MOVED if old.startswith(package)), key=lambda old: ":" in old)
    module, _, name = old.partition(":")
    line = f"from {module} import {name}" if name else f"import {module}"
    assert subprocess.run([sys.executable, "-c", line], cwd=surface.ROOT, capture_output=True).stderr == b""


def test_the_tournaments_reply_models_still_parse_its_replies(site):
    from player.tournament import api

    game = camp.running("tournament", site.organiser, site.players(4))
    matches = api.MatchList.model_validate(site.organiser.ok("GET", f"games/{game}/matches")).matches
    details = api.MatchDetails.model_validate(site.organiser.ok("GET", f"games/{game}/matches/{matches[-1].id}"))
    assert [origin.take for origin in details.origins] == ["winner", "winner"]
    assert len(api.EntrantList.model_validate(site.organiser.ok("GET", f"games/{game}/entrants")).entrants) == 4
