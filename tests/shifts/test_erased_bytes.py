"""Plants names, phones, rooms and texts by every way in, erases, and searches all that the server has stored."""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from models import Account, Game, Shift, Side, db
from runtime.erasure.carrying_out import REWRITE_AGAIN_MS
from runtime.standings.shift import standings_of
from tests.boom.quizzes import questions, quiz_file
from tests.dozor.quests import quest_file
from tests.duel.kit import duel
from tests.shifts.camp import act, by_card, enrol, import_roster, preview
from tests.shifts.test_erasure import ERASE, erase, finished_quiz, names_at, send_screenshot
from tests.support.api import PASSWORD
from tests.tournament.cups import cup_file

# Every planted text holds one of these, in some letter case.
PLANTED = ("qzxjvk", "жщъ", "9161230")
ROSTER = """Name,Login,Team,Phone
Анна Жщъова,qzxjvk.anna,Ёжики,+79161230001
Борис Жщъин,qzxjvk.boris,Совы,+79161230002
Вера Жщъева,qzxjvk.vera,Совы,+79161230003
Глеб Жщъов,qzxjvk.gleb,Ёжики,+79161230004
"""
TEAMS = [{"name": "Ёжики"}, {"name": "Совы"}]
ROOM = {"room_link": "https://rooms.example/qzxjvk", "room_id": "qzxjvk room", "room_password": "qzxjvk password"}


def planted_in(content):
    text = content.decode(errors="ignore").casefold()
    forms = {form for each in PLANTED for form in (each, json.dumps(each)[1:-1], json.dumps(each.title())[1:-1])}
    return [text[max(0, at - 60) : at + 40] for form in forms if (at := text.find(form)) >= 0]


def stored_files(site):
    files = list(site.settings.data.rglob("*"))
    if site.settings.on_postgres:
        db.execute_sql("CHECKPOINT")
        # The files of the tables, their indexes and their long values.
        ours = "SELECT oid, reltoastrelid FROM pg_class WHERE relnamespace = 'public'::regnamespace"
        paths = f"""SELECT current_setting('data_directory') || '/' || pg_relation_filepath(each)
                    FROM ({ours}) AS ours, unnest(ARRAY[oid, reltoastrelid]) AS each WHERE each <> 0"""
        files += [Path(path) for (path,) in db.execute_sql(paths).fetchall() if path]
    return [path for path in files if path.is_file() and path.suffix != ".key"]


def traces(site):
    return {path.name: found for path in stored_files(site) if (found := planted_in(path.read_bytes()))}


@pytest.fixture
def children(site, console):
    import_roster(console, ROSTER, name="Лето")
    preview(console, "Дина Жщъук", shift=1)
    logins = [f"qzxjvk.{name}" for name in ("anna", "boris", "vera", "gleb")]
    cards = enrol(site, [{"login": login} for login in logins])
    return [by_card(site, cards[login]) for login in logins]


def play_a_quest(site, anna, boris):
    boss, file = site.organiser, quest_file(teams=TEAMS, title="День рождения: Анна Жщъова")
    file["points"][0]["point_hint"] = "Код знает ЖЩЪИН БОРИС, 8 (916) 123-00-02 или 89161230002"
    quest = boss.launch(file)
    anna.send(quest, "enter_code", point=1, code="qzxjvk code", id="qzxjvk id")
    anna.refused(quest, "enter_code", point=2, code="qzxjvk early")
    boris.send(quest, "enter_code", point=1, code="СОВА17")
    anna.send(quest, "call_for_help", text="qzxjvk help")
    boss.send(quest, "answer_help", team="Ёжики", call=1, text="qzxjvk answer")
    boss.send(quest, "enter_for_team", team="Ёжики", point=1, code="qzxjvk radio")
    boss.send(quest, "adjust_score", team="Совы", points=3, reason="qzxjvk reason")
    boss.send(quest, "message", text="qzxjvk to all")
    boss.send(quest, "message", team="Совы", text="qzxjvk to a team")
    return boss.set_status(quest, "FINISHED")


def play_a_cup(site, host, first, second, **file):
    cup = host.set_status(host.create(cup_file(team_size=2) | ROOM | file), "WAITING_ACTIVE")
    first.send(cup, "join", team="qzxjvk first")
    second.send(cup, "join", team="qzxjvk second")
    host.set_status(cup, "ACTIVE")
    first.send(cup, "set_room", match=1, room_id="qzxjvk match room")
    send_screenshot(site, first, cup, winner="qzxjvk first")
    host.send(cup, "message", team="qzxjvk first", text="qzxjvk message")
    site.organiser.send(cup, "freeze")
    site.organiser.send(cup, "confirm", match=1, winner="qzxjvk first", reason="qzxjvk confirmed")
    site.organiser.send(cup, "reveal")
    site.organiser.send(cup, "correct", match=1, winner="qzxjvk second", reason="qzxjvk corrected")
    return cup


def make_games_of_their_own(site, anna, boris, vera):
    play_a_cup(site, anna, boris, vera, title="qzxjvk cup", description="qzxjvk description")
    anna.create(cup_file("qzxjvk open cup") | ROOM)
    own = [question | {"text": f"qzxjvk {question['text']}"} for question in questions()]
    own[0]["answers"][0]["text"] = "qzxjvk answer"
    table = vera.create(quiz_file(["qzxjvk one", "qzxjvk two"]) | {"title": "qzxjvk quiz", "questions": own})
    vera.set_status(table, "ACTIVE", "FINISHED")


def play_the_rest(site, console, anna, boris, gleb):
    boris.send(duel(anna, boris), "leave")
    show = site.organiser.create({"kind": "knockout", "title": "Шоу", "prize": "Торт, его печёт Вера Жщъева"})
    site.organiser.set_status(show, "WAITING_ACTIVE")
    for player in (anna, boris):
        player.send(show, "join")
    site.organiser.set_status(show, "ACTIVE")
    phone = site.browser()
    phone.post("/card", card=enrol(site, [{"login": gleb.login}])[gleb.login])
    assert "Practice with bots" in phone.post("/knockout/practice").text
    site.wait(70)
    anna.ok("PATCH", "me", {"phone": "+79161230011"})
    site.smena.payouts.store(Account.get(login=anna.login), "4111 1111 1111 1111")
    console.post(
        f"/admin/people/edit/?id={Account.get(login=boris.login).id}",
        role="player",
        password=PASSWORD,
        name="Борис Жщъин",
        phone="+79161230002",
    )
    act(console, "remove", boris.login, gleb.login)


@pytest.mark.storage
def test_nothing_that_was_planted_in_a_shift_is_left(site, console, children, caplog):
    caplog.set_level(logging.INFO)
    anna, boris, vera, gleb = children
    play_a_quest(site, anna, boris)
    play_a_cup(site, site.organiser, anna, vera)
    make_games_of_their_own(site, anna, boris, vera)
    for deleted in (
        play_a_cup(site, vera, anna, boris, title="qzxjvk deleted"),
        anna.create(cup_file("qzxjvk unplayed")),
    ):
        site.organiser.attempt(deleted, "set_status", status="CANCELLED")
        assert "Deleted." in console.post("/admin/tournament/delete/", id=deleted).text
    quiz = finished_quiz(site.organiser, ["Анна Жщъова", "qzxjvk guest", "Совы"])
    play_the_rest(site, console, anna, boris, gleb)
    console.post("/admin/shifts/new/", name="Осень")
    for game in list(Game.select().where(Game.title.in_(["Quiz", "Cup", "qzxjvk cup"]))):
        copy = console.post(f"/admin/game-files/copy?id={game.id}", title=game.title, shift_id=2)
        assert "Copied." in copy.text
    Game.update(counted=True).execute()

    def points():
        standings = standings_of(Shift.get_by_id(1))
        return sorted(line.total for line in standings.teams), {line.who.id: line.total for line in standings.players}

    before, places = (
        points(),
        list(Side.select(Side.game, Side.seat, Side.place, Side.score).order_by(Side.id).tuples()),
    )
    assert traces(site)
    assert "The results stay" in erase(console).text
    assert traces(site) == {}
    assert planted_in(caplog.text.encode()) == []
    assert [path for path in stored_files(site) if {"media", "previews"} & set(path.parts)] == []

    site.restart()
    assert list(Side.select(Side.game, Side.seat, Side.place, Side.score).order_by(Side.id).tuples()) == places
    assert points() == before
    assert names_at(site, quiz) == ["#2-1", "…2", "Совы"]
    console = site.browser("boss")
    for game in Game.select():
        assert site.organiser.view(game.id)["title"] == game.title
        assert console.get(f"/admin/games/{game.id}", follow_redirects=True).status_code == 200
    assert console.get("/admin/audit/").status_code == 200


@pytest.mark.storage
def test_deleting_a_shift_erases_its_people_and_their_games(site, console, children):
    anna, boris, vera, gleb = children
    make_games_of_their_own(site, anna, boris, vera)
    quest = play_a_quest(site, anna, boris)
    play_the_rest(site, console, anna, boris, gleb)
    for game in (Game.get_by_id(quest), Game.get(title="Шоу")):
        console.post(f"/admin/{game.kind}/delete/", id=game.id)
    assert "erased with it: 4." in console.get("/admin/shifts/edit/?id=1").text
    assert "Deleted." in console.post("/admin/shifts/delete/", id=1).text
    assert (traces(site), Shift.select().count()) == ({}, 0)


@pytest.mark.sqlite_only
def test_a_file_that_cannot_be_rewritten_is_owned_up_to_and_rewritten_later(site, console, children):
    db.execute_sql("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(site.settings.data / "smena.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM account").fetchall()
        assert "could not be rewritten" in erase(console).text
    assert traces(site)
    site.restart(after_s=REWRITE_AGAIN_MS / 1000)
    site.wait(1)
    assert traces(site) == {}
    assert "Erase for good" in site.browser("boss").get(ERASE).text
