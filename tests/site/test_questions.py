"""A question is written from the plan that is then carried out."""

import pytest

from models import Game
from runtime.kinds.registry import KINDS
from scenarios.refusals import Text
from scenarios.state import Status
from tests.dozor.quests import quest_file
from tests.support.forms import OpenForm, text_of


@pytest.fixture
def losses(monkeypatch):
    """What the quest says of each status."""
    said = {}

    def consequences(game, status, login):
        return [Text("%(loss)s", loss=loss) for loss in said.get(status, ())]

    monkeypatch.setattr(KINDS["dozor"].scenario, "consequences", consequences)
    return said


@pytest.fixture
def game(site):
    site.players(4)
    return site.organiser.set_status(site.organiser.create(quest_file()), "WAITING_ACTIVE")


def status_of(game):
    return Game.get_by_id(game).status


def test_a_start_with_nothing_to_lose_asks_nothing(site, game):
    form = OpenForm(site.browser("boss"), f"/admin/games/{game}", "ACTIVE")
    assert form.fields["plan"] == ""
    form.send()
    assert status_of(game) == "ACTIVE"


@pytest.mark.parametrize("path", ["/admin/", "/admin/games/1"])
def test_start_names_what_it_drops_and_waits_if_that_has_changed(site, game, losses, path):
    console, losses[Status.ACTIVE] = site.browser("boss"), ["Совы will not play."]
    assert "Совы will not play." in console.get(path).text
    form = OpenForm(console, path, "ACTIVE")
    losses[Status.ACTIVE] = ["Ёжики will not play."]
    asked = form.send()
    assert (asked.status_code, status_of(game)) == (409, "WAITING_ACTIVE")
    assert "Ёжики will not play." in text_of(asked)
    assert form.as_returned(asked).send().request.path == path
    assert status_of(game) == "ACTIVE"


def test_start_asks_again_when_the_loss_has_gone(site, game, losses):
    losses[Status.ACTIVE] = ["Совы will not play."]
    form = OpenForm(site.browser("boss"), "/admin/", "ACTIVE")
    losses.clear()
    asked = form.send()
    assert "now? Nothing will be lost." in text_of(asked)
    form.as_returned(asked).send()
    assert status_of(game) == "ACTIVE"


def test_a_reset_from_an_old_page_does_not_take_the_next_run(site, game):
    site.organiser.set_status(game, "ACTIVE")
    form = OpenForm(site.browser("boss"), f"/admin/games/{game}", "reset")
    site.organiser.send(game, "set_status", status="DEVELOP", reset=True)
    site.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    assert (form.send().status_code, status_of(game)) == (409, "ACTIVE")


def test_a_script_is_given_the_question_and_a_program_that_asks_none_is_not(site, game, losses):
    boss, losses[Status.ACTIVE], losses[Status.FINISHED] = site.organiser, ["Совы will not play."], ["A report waits."]
    error = boss.attempt(game, "set_status", status="ACTIVE", plan="")[1]["error"]
    assert (error["code"], error["problems"][1:]) == ("plan_changed", ["Совы will not play."])
    boss.send(game, "set_status", status="ACTIVE", plan=error["plan"])
    boss.send(game, "set_status", status="FINISHED")


def test_a_deletion_waits_if_its_question_would_now_read_otherwise(site):
    game = site.organiser.create(quest_file(teams=[]))
    form = OpenForm(site.browser("boss"), f"/admin/games/{game}", "delete")
    Game.update(title="Большая игра").execute()
    asked = form.send()
    assert "Delete “Большая игра” for good" in text_of(asked)
    assert Game.select().count() == 1
    form.as_returned(asked).send()
    assert Game.select().count() == 0
