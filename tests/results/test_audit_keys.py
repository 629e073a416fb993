"""An entry is found by its key, whatever becomes of its sentence."""

import ast
import json
from collections import Counter
from contextlib import closing

import pytest
from playhouse.migrations import Runner

from console.actions import note
from models import AuditEntry
from runtime import audit
from runtime.database.opening import MIGRATIONS, database_of
from runtime.i18n import LANGUAGES, translate
from runtime.settings import Settings
from scenarios.refusals import Text
from scenarios.wording import PHRASES, Action, KeyedText
from tests.results import camp
from tests.support.site import Site
from tests.tools import audit_keys
from tests.tools.fixture import FIXTURES

# One entry for each sentence of the first release, as it stored them and as it read them.
FIRST_ENTRIES = [json.loads(line) for line in (FIXTURES / "audit_entries_0001.jsonl").read_text("utf-8").splitlines()]

REWORDED_SINCE = {
    "Added the shift’s teams to the quest": Text("Added the shift’s teams to the game"),
    "Ended the quiz as a loss for all": Text("Ended the game as a loss for all"),
}


def newest():
    return AuditEntry.select().order_by(AuditEntry.id.desc()).get()


def readings(text):
    return {language: translate(text, language) for language in LANGUAGES}


def wordings(text):
    """The keys of a text and of those inside it, with None for each that has no key."""
    return [part.phrase.key if isinstance(part, KeyedText) else None for part in audit.parts_of(text)]


def test_keys_are_unique():
    assert [key for key, count in Counter(key for key, _ in audit_keys.declared()).items() if count > 1] == []
    with pytest.raises(TypeError, match=r"reuses the audit key game\.created"):
        Action("game.created", "Made the game")


def test_the_page_knows_every_key_from_the_start(site):
    assert [key for key, _ in audit_keys.declared() if key not in PHRASES] == [], "declare it at a module's top"


def test_a_released_key_stays_and_asks_for_no_value_that_its_entries_lack():
    declared, kept = dict(audit_keys.declared()), audit_keys.kept()
    assert declared.keys() - kept.keys() == set(), "run `python -m tests.tools.audit_keys`"
    assert kept.keys() - declared.keys() == set(), "stored entries need these, even if nothing records them any more"
    lacking = [key for key in kept if set(audit_keys.places(declared[key])) - set(kept[key])]
    assert lacking == [], "a sentence with a new value needs a new key"


def test_nothing_of_ours_is_recorded_as_a_bare_sentence():
    bare = []
    for path, tree in audit_keys.sources().items():
        describing = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == "describe"]
        for node in (*describing, *audit_keys.calls(tree, "note", "record")):
            bare += [f"{path}:{call.lineno}" for call in audit_keys.calls(node, "Text")]
    assert bare == []


def test_a_rewording_reaches_the_entries_that_are_stored(site, console, players, monkeypatch):
    game = camp.running("tournament", site.organiser, players)
    site.organiser.send(game, "confirm", match=1, winner="player1", reason="Saw it")
    assert newest().key == "tournament.confirmed"
    monkeypatch.setattr(PHRASES["tournament.in_match"], "template", "%(ruling)s (match %(number)s)")
    monkeypatch.setattr(PHRASES["tournament.won"], "template", "it went to %(person)s")
    assert "Confirmed a match: it went to player1. Reason: Saw it (match 1)" in console.get("/admin/audit/").text


def test_a_scenario_may_name_its_ids_and_keep_the_key(site, players):
    site.organiser.send(camp.running_quest(site.organiser), "skip_point", team="Совы", point=1)
    assert (newest().key, str(audit.text_of(newest()))) == ("dozor.point_skipped", "Let “Совы” skip “Маяк”")


def test_a_bare_sentence_and_an_unknown_key_read_as_they_were_stored(site, console, monkeypatch):
    site.organiser.create(camp.cup_file())
    monkeypatch.delitem(PHRASES, "game.created")
    assert str(audit.text_of(newest())) == "Created the game"
    with site.app.test_request_context(headers={"Authorization": f"Bearer {site.organiser.token}"}):
        note(Text("Rang the bell %(times)s times", times=3))
    assert (newest().key, newest().template) == (None, "Rang the bell %(times)s times")
    assert "Rang the bell 3 times" in console.get("/admin/audit/").text


@pytest.fixture
def empty_database_url(request):
    if request.param == "sqlite":
        yield None
        return
    postgres = request.getfixturevalue("postgres")
    yield (url := postgres.new_database())
    postgres.drop(url)


def store_in_the_first_format(settings, entries):
    with closing(database_of(settings)) as database:
        Runner(database, str(MIGRATIONS)).up("0001_initial")
        account = "login, login_key, password_hash, role, name, blocked, is_demo, created_at"
        values = "'player1', 'player1', '', 'player', '', FALSE, FALSE, 0"
        database.execute_sql(f"INSERT INTO account ({account}) VALUES ({values})")
        insert = "INSERT INTO audit_entry (at, game_title, person_id, template, details) VALUES (0, '', ?, ?, ?)"
        for entry in entries:
            row = (entry["person"] and 1, entry["template"], json.dumps(entry["details"]))
            database.execute_sql(insert.replace("?", database.param), row)


@pytest.mark.parametrize("empty_database_url", ["sqlite", "postgres"], indirect=True)
def test_the_first_releases_entries_get_keys_and_read_the_same(tmp_path, empty_database_url):
    foreign = {"template": "Rang %(bell)s", "details": {"bell": {"template": "it", "details": {}}}, "person": None}
    store_in_the_first_format(Settings(tmp_path, database_url=empty_database_url), [*FIRST_ENTRIES, foreign])
    with closing(Site(tmp_path, database_url=empty_database_url)):
        *ours, other = AuditEntry.select().order_by(AuditEntry.id)
        for entry, first in zip(ours, FIRST_ENTRIES, strict=True):
            text = audit.text_of(entry)
            reworded = REWORDED_SINCE.get(first["template"])
            assert readings(text) == (readings(reworded) if reworded else first["reads"])
            assert None not in wordings(text)
            assert [key for key in wordings(text) if isinstance(PHRASES[key], Action)] == [entry.key]
            assert entry.template == first["template"]
        assert (other.key, str(audit.text_of(other))) == (None, "Rang it")
