"""The console's small scripts, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.shifts.camp import enrol
from tests.support.browser import press
from tests.tournament.cups import open_cup


@pytest.fixture
def console(server, devices):
    return devices.desktop("admin", server.printed_password("admin"))


def test_a_message_to_a_team_that_has_left_does_not_go_to_everyone(server, console):
    leaver, stayer = server.players(2)
    game = open_cup(server.organiser, [], start=False, team_size=2)
    leaver.send(game, "join", team="Совы")
    console.goto(f"/admin/games/{game}")
    console.select_option("#message-team", "Совы")
    console.fill("#message-text", "Только для вас")
    leaver.send(game, "withdraw")
    stayer.send(game, "join", team="Лисы")
    expect(console.locator("#message-team")).to_contain_text("Лисы")
    expect(console.locator("#message-team")).to_have_value("Совы")
    press(console, "Send")
    expect(console.locator("#refusal")).to_contain_text("There is no team “Совы”")
    assert stayer.ok("GET", f"games/{game}")["public"]["messages"] == []


def test_one_box_ticks_a_whole_list(server, console):
    enrol(server)
    quest = server.organiser.create(quest_file(teams=[]))
    for path, name in (("/admin/shifts/1", "account"), (f"/admin/dozor/codes/?id={quest}", "replace")):
        console.goto(path)
        boxes = console.locator(f"[name={name}]").count()
        assert boxes > 1
        console.check("#tick-all")
        expect(console.locator(f"[name={name}]:checked")).to_have_count(boxes)
        console.uncheck("#tick-all")
        expect(console.locator(f"[name={name}]:checked")).to_have_count(0)
