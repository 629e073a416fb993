"""Every form is on the shared habits. A new one that is not fails here."""

import re
from random import Random
from urllib.parse import urlsplit

import pytest

from models import db
from tests.limits.pages import DESTROYS, pages_of, plausible
from tests.shifts.camp import enrol
from tests.tools.catalogue import ROOT

# Forms with fields that overwrite nothing stored: they make something new, read a file, or sign in.
EDITS_NOTHING = re.compile(
    r"/new/?$|/import/|/copy$|/codes/$|/sheet/|/game-files/|/videos/|/server/$|/ending/$|/cards/$|/roster/(add)?$|/shifts/\d+$"
    r"|^/(login|register|card|profile/(password|payout))$"
    r"|/application$|^/clubs$|/clubs/join/|/disband/$|/programme/\d+/place$"
    r"|/standings/\d+/awards$|/quiz/bank/"
)
# Only a team's captain can open it, so nobody else can have saved meanwhile.
HAS_ONE_AUTHOR = re.compile("/line-up$")
# Questions that read the same whatever happens meanwhile.
FIXED_QUESTION = re.compile(
    r"/link$|/invitation/?$|/reveal$|/team-cards/|/open$|/ending/now$|/videos/|/backups/|^/clubs/\d+/(captain|remove|leave)$"
)
ONLY_SHOWS = re.compile("/cards/$")


def sources(folder, pattern):
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in (ROOT / folder).rglob(pattern)}


def test_every_form_in_a_template_that_posts_carries_the_shared_fields():
    forms = [
        (name, form)
        for name, text in sources("templates", "*.html").items()
        for form in re.findall(r"""<form\b[^>]*method=["']?post.*?</form>""", text, re.DOTALL | re.IGNORECASE)
    ]
    assert len(forms) > 25
    # The launcher's own site has no database to hold them. Its address is its secret, and its questions carry a plan.
    exempt = {f"templates/launcher/{name}.html" for name in ("index", "question", "restore")}
    assert {name for name, form in forms if "csrf()" not in form} == exempt


def test_every_script_that_sends_a_command_gives_a_repeat_the_same_id():
    sends = re.compile(r'request\([^)]*"command"|/commands\b')
    scripts = sources("static/js", "*.js")
    assert [name for name, text in scripts.items() if sends.search(text) and "once(" not in text] == [
        "static/js/outbox.js"
    ]


def stored():
    tables = set(db.get_tables()) - {"sent_form", "sqlite_sequence"}
    return {table: db.execute_sql(f'SELECT * FROM "{table}"').fetchall() for table in tables}


def path_of(form):
    return urlsplit(form.action).path


@pytest.mark.sqlite_only
@pytest.mark.parametrize("role", ["player", "organiser"])
def test_every_form_has_a_version_keeps_to_its_question_and_acts_once(world, role):
    enrol(world.site)
    forms = [form for form in pages_of(world, role)[1] if form.method == "POST"]
    assert [form.action for form in forms if not form.fields.get("form_id")] == []
    editing = [form for form in forms if form.shown and not EDITS_NOTHING.search(path_of(form))]
    editing = [form for form in editing if not HAS_ONE_AUTHOR.search(path_of(form))]
    assert [form.action for form in editing if not form.fields.get("form_version")] == []

    def send(browser, form, fields):
        response = browser.client.post(form.action, data=fields | {"csrf_token": browser.csrf_token})
        return response.status_code, response.location

    browser = world.browser(role)
    for form in forms:
        if form.asks and not FIXED_QUESTION.search(path_of(form)):
            before = stored()
            send(browser, form, form.fields | {"plan": "another", "form_id": ""})
            assert stored() == before, form.action

    acted, random = 0, Random(0)
    for form in sorted(forms, key=lambda form: bool(DESTROYS.search(form.action))):
        if not ONLY_SHOWS.search(path_of(form)):
            fields = {name: value or plausible(name, random) for name, value in form.fields.items() if name}
            browser, before = world.browser(role), stored()
            first, after = send(browser, form, fields), stored()
            assert (send(browser, form, fields), stored()) == (first, after), form.action
            acted += after != before
    assert acted > {"player": 4, "organiser": 30}[role]
