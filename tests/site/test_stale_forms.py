"""A form that was open while a colleague saved."""

import pytest

from models import Game
from runtime.accounts.sign_ins import registration_is_open
from scenarios.state import Role
from tests.dozor.quests import quest_file
from tests.support.forms import OpenForm, text_of


@pytest.fixture
def both(site):
    """Opens one form for two organisers."""
    site.account("olga", Role.ORGANISER)
    browsers = site.browser("boss"), site.browser("olga")
    return lambda path, having: [OpenForm(browser, path, having) for browser in browsers]


@pytest.fixture
def quest_forms(site, both):
    return both(f"/admin/dozor/edit/?id={site.organiser.create(quest_file(teams=[]))}", "title")


@pytest.mark.storage
def test_a_stale_save_says_who_changed_what_and_the_next_keeps_the_work_of_both(quest_forms):
    mine, hers = quest_forms
    hers.send(timezone="Asia/Tokyo", title="Её")
    refused = mine.send(title="Моя")
    assert (refused.status_code, Game.get().title) == (400, "Её")
    assert "olga changed this" in text_of(refused)
    assert "Title: now “Её”. Saving puts yours in its place. Time zone: now “Asia/Tokyo”. This stays." in text_of(
        refused
    )
    mine.as_returned(refused).send()
    assert (Game.get().title, Game.get().timezone) == ("Моя", "Asia/Tokyo")


def test_mending_a_mistake_does_not_count_as_having_seen_the_change(quest_forms):
    mine, hers = quest_forms
    hers.send(timezone="Asia/Tokyo")
    assert "olga changed this" in text_of(mine.as_returned(mine.send(title="")).send(title="Моя"))


def test_the_same_change_is_no_conflict_and_nor_is_a_program_that_sends_no_version(quest_forms):
    mine, hers = quest_forms
    hers.send(title="Ночь")
    assert mine.post(title="Ночь").status_code == 302
    assert mine.post(title="День", form_version=None).status_code == 302


def test_a_change_in_ones_own_other_tab_or_by_other_means_is_not_put_down_to_a_colleague(site, quest_forms):
    mine, hers = quest_forms
    hers.send(title="Её")
    site.wait(1)
    mine = OpenForm(mine.browser, mine.path, "title")
    Game.update(title="Ничья").execute()
    assert "this was changed while you had it open" in text_of(mine.send())
    OpenForm(mine.browser, mine.path, "title").send(title="Вкладка")
    assert "you have changed this in another window" in text_of(mine.send())


def test_old_settings_do_not_reopen_registration(both):
    mine, hers = both("/admin/settings/", "registration_open")
    hers.send(registration_open=None)
    refused = mine.send(payout_over_http="y")
    assert "Anyone may register: now “not ticked”" in text_of(refused)
    assert mine.as_returned(refused).post().status_code == 302
    assert not registration_is_open()
