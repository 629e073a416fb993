import pytest
from lxml import html

from models import QuestionSet
from runtime.database.transactions import connection, transaction
from runtime.question_bank.stored import append, as_stored, as_written, read_stored
from runtime.site_profile import SiteProfile, save_site_profile
from tests.quiz.quizzes import BEAVER, BIRDS, LAKE, PIANO

EVERY_TYPE = [BEAVER, LAKE, PIANO | {"value": -2.5, "points": 0}, BIRDS]


@pytest.fixture
def mixed(site):
    with connection(), transaction():
        row = QuestionSet.create(title="Mixed", created_at=0)
        append(row.id, as_stored(EVERY_TYPE))
    return row.id


def save(console, set_id, changes=()):
    url, fields = f"/admin/questions/sets/edit/?id={set_id}", {}
    (form,) = html.fromstring(console.get(url).text).xpath("//form[@data-unsaved-warning]")
    for name, value in form.form_values():
        if "NEW" not in name and not name.startswith("csrf"):
            fields.setdefault(name, []).append(value)
    return console.post(url, fields | dict(changes))


def stored(set_id):
    with connection():
        return list(map(as_written, read_stored(set_id)))


@pytest.mark.storage
def test_saving_an_untouched_set_keeps_every_type(site, mixed):
    assert "Saved." in save(site.browser("boss"), mixed).text
    assert stored(mixed) == EVERY_TYPE


def test_a_question_changes_its_type_and_keeps_only_that_types_fields(site, mixed):
    console = site.browser("boss")
    page = save(console, mixed, {"questions-0-type": "number", "questions-0-value": "много"})
    assert (page.status_code, "“много” is not a number" in page.text) == (400, True)
    save(console, mixed, {"questions-0-type": "number", "questions-0-value": "1 642,5"})
    assert stored(mixed)[0] == {key: BEAVER[key] for key in ("text", "time_s", "comment")} | {
        "type": "number",
        "value": 1642.5,
    }


@pytest.mark.parametrize(("boom", "quiz"), [(True, False), (False, True), (False, False)])
def test_the_bank_is_in_the_menu_while_either_game_is_on(site, boom, quiz):
    console = site.browser("boss")
    with connection(), transaction():
        save_site_profile(SiteProfile(switched={"boom": boom, "quiz": quiz}))
    assert ('href="/admin/questions/sets/"' in console.get("/admin/people/").text) == (boom or quiz)
