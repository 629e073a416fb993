"""An erasure is many transactions. Games go on between them, and a failure after any one loses nothing."""

import os
import shutil
from contextlib import contextmanager
from itertools import count

import pytest
from peewee import OperationalError

from console.erasing import finish_erasure
from console.preparing import transfer
from models import Account, AuditEntry, Game, Option, Shift, Table, db
from runtime import audit
from runtime.database import steps
from runtime.database.transactions import connection
from runtime.erasure import in_games, rewriting
from runtime.erasure.carrying_out import FINISHED_LATE, delete_shift, erase_person, erase_shift
from tests.dozor.quests import quest_file
from tests.shifts.camp import SHIFT_TEAMS, by_card, signed_in
from tests.shifts.test_erased_bytes import children as children
from tests.shifts.test_erased_bytes import make_games_of_their_own, play_a_cup, play_a_quest, traces
from tests.shifts.test_erasure import END, ERASE, erase, finished_quiz, rows_with
from tests.tournament.cups import cup_file

EVERY_NTH_COMMIT = 1 if os.environ.get("SMENA_FUZZ") else 6
UNFINISHED = "is not finished yet"


class PowerCut(BaseException):
    pass


@contextmanager
def power_cut_before_commit(number):
    """Commits that change nothing do not count."""
    commits, commit, changes = count(1), db.obj.commit, db.connection().total_changes

    def failing():
        nonlocal changes
        before, changes = changes, db.connection().total_changes
        if changes != before and next(commits) == number:
            raise PowerCut
        commit()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(db.obj, "commit", failing)
        yield


def contents():
    """But for what differs from one try to the next: counters, and the note that it was finished late."""
    Game.update(resettled=0).execute()
    AuditEntry.delete().where(AuditEntry.key == FINISHED_LATE.key).execute()
    Option.delete().where(Option.key == "heartbeat").execute()
    rows = {table.__name__: list(table.select().order_by(table.id).dicts()) for table in Table.__subclasses__()}
    return rows | {"Option": sorted(row["key"] for row in rows["Option"])}


ERASURES = {
    "shift": lambda smena: erase_shift(smena, Shift.get_by_id(1)),
    "deletion": lambda smena: delete_shift(smena, Shift.get_by_id(1)),
    "person": lambda smena: erase_person(smena, Account.get(login="qzxjvk.anna")),
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("what", ERASURES)
def test_cut_short_at_any_commit_it_comes_to_the_same(site, console, children, tmp_path_factory, what):
    anna, boris, vera, _ = children
    make_games_of_their_own(site, anna, boris, vera)
    for game in list(Game.select().where(Game.status == "WAITING_ACTIVE")):
        site.organiser.set_status(game.id, "CANCELLED")
    if what != "deletion":
        play_a_quest(site, anna, boris)
        play_a_cup(site, site.organiser, anna, vera)
    console.post("/admin/shifts/new/", name="Осень")
    console.post(f"/admin/game-files/copy?id={Game.get(title='qzxjvk cup').id}", title="qzxjvk cup", shift_id=2)
    console.post(END)
    site.wait(1)
    site.close()
    data, original = site.settings.data, tmp_path_factory.mktemp("original") / "data"
    shutil.copytree(data, original)

    def attempt(cut_at):
        site.close()
        shutil.rmtree(data)
        shutil.copytree(original, data)
        site.smena.accounts_changed()
        try:
            with connection(), power_cut_before_commit(cut_at):
                ERASURES[what](site.smena)
        except PowerCut:
            return True
        return False

    assert not attempt(None)
    whole, cut_at = contents(), 2  # the first commit is what begins it
    while attempt(cut_at):
        with site.app.app_context(), connection():
            finish_erasure()
            assert what == "person" or traces(site) == {}, cut_at
            assert contents() == whole, cut_at
        cut_at += EVERY_NTH_COMMIT
    assert cut_at > 10


def fill_the_disk(*_):
    raise OperationalError("database or disk is full")


@pytest.mark.storage
@pytest.mark.parametrize("has_a_break", [True, False])
def test_a_large_database_is_rewritten_in_a_break_or_else_after_six_hours(site, console, monkeypatch, has_a_break):
    rewrites, rewrite = [], db.obj.rewrite
    monkeypatch.setattr(db.obj, "rewrite", lambda: rewrites.append(site.now) or rewrite())
    monkeypatch.setattr(rewriting, "UNNOTICED_MB", 0)
    site.players(4)
    game = site.organiser.launch(quest_file())

    def chore_after(minutes, *, playing):
        site.now += minutes * 60_000
        if playing:
            site.organiser.send(game, "message", text="Still playing")
        with site.app.app_context(), connection():
            finish_erasure()

    with connection():
        assert erase_person(site.smena, Account.get(login="player4")) == (1, False, True)
    chore_after(355, playing=True)
    assert (rewrites, "still holds erased text" in console.get("/admin/").text) == ([], True)
    chore_after(3 if has_a_break else 5, playing=not has_a_break)
    assert (rewrites, "still holds erased text" in console.get("/admin/").text) == ([site.now], False)


@pytest.mark.storage
def test_an_unfinished_erasure_is_shown_and_keeps_its_people_out_until_the_next_start(site, console, children):
    anna, boris, *_ = children
    play_a_quest(site, anna, boris)
    console.post(END)
    assert UNFINISHED not in console.get("/admin/").text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(in_games, "_store", fill_the_disk)
        assert console.post(ERASE, understood="on").status_code >= 500
    assert UNFINISHED in console.get("/admin/").text
    assert (Shift.get().erased_at, {row.blocked for row in Account.select().where(Account.role == "player")}) == (
        None,
        {True},
    )

    site.restart()
    site.wait(0)
    console = site.browser("boss")
    assert UNFINISHED not in console.get("/admin/").text
    assert "had been cut short" in console.get("/admin/audit/").text
    assert (traces(site), Shift.get().erased_at) == ({}, site.now)


@pytest.mark.storage
def test_what_is_sent_between_its_steps_is_kept_and_erased_like_the_rest(site, cards, monkeypatch):
    yaga, kolobok = by_card(site, cards["yaga"]), by_card(site, cards["kolobok"])
    quest, cup = site.organiser.launch(quest_file(teams=SHIFT_TEAMS)), site.organiser.create(cup_file())
    yaga.send(quest, "enter_code", point=1, code="помело")
    site.organiser.set_status(cup, "WAITING_ACTIVE")
    with site.smena.engine.reading(cup) as untouched:
        pass

    def after_playing(items, write):
        if items := list(items):
            assert not signed_in(yaga)
            assert kolobok.send(quest, "enter_code", point=1, code="СОВА17")["outcome"] == "accepted"
            site.organiser.send(quest, "message", text="Баба Яга, ау")
        steps.write_in_steps(items, write)

    monkeypatch.setattr(in_games, "write_in_steps", after_playing)
    erase_person(site.smena, Account.get(login="yaga"))
    assert rows_with("помело", "Баба Яга") == []
    view = kolobok.view(quest)
    assert [message["text"] for message in view["public"]["messages"]] == ["…"]
    with site.smena.engine.reading(cup) as replica:
        assert replica is untouched  # it was not read again
    site.restart()
    assert kolobok.view(quest) == view


def test_a_copy_that_is_made_while_it_runs_loses_the_names_too(site, console, cards, monkeypatch):
    waiting = [finished_quiz(site.organiser, ["Маша", "Даша"])]

    def after_copying(items, write):
        while waiting:
            copy = transfer.copy_game(original := Game.get_by_id(waiting.pop()), "Copy", original.shift)
            Game.update(shift=None).where(Game.id == copy.id).execute()
            audit.record(site.now, None, audit.GAME_COPIED(title=original.title), game=copy.id)
            assert Game.get_by_id(copy.id).settings["names"] == ["Маша", "Даша"]
        steps.write_in_steps(items, write)

    monkeypatch.setattr(in_games, "write_in_steps", after_copying)
    erase(console)
    assert (Game.select().count(), rows_with("Маша", "Даша")) == (2, [])
