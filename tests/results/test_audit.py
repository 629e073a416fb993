"""Every staff action leaves an entry, and no entry holds a secret."""

import re
from io import BytesIO

import pytest

from console import demo
from models import Account, AuditEntry, LastSave, Payout, Table, Team, Token, db
from runtime import audit
from runtime.database.transactions import connection, transaction
from runtime.kinds.registry import KINDS
from scenarios.commands import Access, Body
from scenarios.refusals import Text
from scenarios.state import Role
from tests.boom.quizzes import add_set
from tests.dozor.quests import quest_file
from tests.knockout.test_site import CARD, MP4, play_out
from tests.results import camp
from tests.support.server import run_smena

STAFF_COMMANDS = {
    body for kind in KINDS.values() for body in kind.commands.values() if body.access is not Access.ANYONE
}


def console_routes(site):
    for rule in site.app.url_map.iter_rules():
        if rule.rule.startswith("/admin") and not rule.endpoint.endswith(".static"):
            for method in sorted(rule.methods & {"GET", "POST"}):
                yield rule.endpoint, method, re.sub(r"<[^>]+>", "1", rule.rule) + "?id=1&game=1"


def lines():
    return [str(audit.text_of(entry)) for entry in AuditEntry.select().order_by(AuditEntry.id)]


def stored():
    return str(list(AuditEntry.select().dicts()))


def everything_else():
    """Signing in, being seen, and sending a form that changes nothing are no staff actions."""
    tables = [table for table in Table.__subclasses__() if table not in (AuditEntry, Token, LastSave)]
    return {table: rows_of(table) for table in tables}


def rows_of(table):
    """In plain SQL, since building the queries would take most of the test's time."""
    columns = ", ".join(f'"{name}"' for name in table._meta.columns if name != "seen_at")
    return db.execute_sql(f'SELECT {columns} FROM "{table._meta.table_name}" ORDER BY id').fetchall()


def test_every_staff_command_has_words():
    assert len(STAFF_COMMANDS) > 15
    assert [body for body in STAFF_COMMANDS if body.describe is Body.describe] == []


@pytest.mark.parametrize("status", ["DEVELOP", "ACTIVE"])
def test_no_console_route_changes_anything_without_an_entry(site, console, players, status):
    game = site.organiser.create(quest_file()) if status == "DEVELOP" else camp.running_quest(site.organiser)
    camp.put_in(camp.add_shift(site), game)
    console.get("/admin/programme/1")  # the projector's link is made at the first look, which is no action
    play_out(site, players)
    fields = {"name": "x", "title": "x", "login": "x", "role": "player", "points": "1", "action": "pause"}
    posts = [(endpoint, path) for endpoint, method, path in console_routes(site) if method == "POST"]
    changing = set()
    # What destroys the shift or the game goes last, so that the other routes have something to work on.
    for endpoint, path in sorted(posts, key=lambda post: bool(re.search("delete|erase|remove", post[0]))):
        token = console.csrf_token
        before, entries = everything_else(), AuditEntry.select().count()
        console.client.post(path.replace("game=1", ""), data=fields | {"csrf_token": token})
        if everything_else() != before:
            changing.add(endpoint)
            assert AuditEntry.select().count() > entries, endpoint
        console = console if console.get("/admin/").status_code == 200 else site.browser("boss")
    assert len(changing) > 10
    assert [line for line in lines() if line.startswith("Made a change")] == [], "give this route words of its own"
    assert list(AuditEntry.select(AuditEntry.template).where(AuditEntry.key.is_null()).scalars()) == []


def test_a_route_that_records_nothing_still_leaves_an_entry(site):
    site.app.add_url_rule("/admin/new/<key>", "new", lambda key: ("", 302), methods=["POST"])
    console = site.browser("boss")
    console.client.post("/admin/new/secret", data={"csrf_token": console.csrf_token})
    assert lines() == ["Made a change at /admin/new/<key>"]


def test_a_console_view_that_forgets_its_entry_gets_none_by_guesswork(site, console, monkeypatch):
    """So the test of every route notices it."""
    monkeypatch.setattr("console.settings.note", lambda text: None)
    assert "Saved." in console.post("/admin/settings/").text
    assert lines() == []


def test_what_is_refused_or_only_previewed_leaves_none(site, console, players):
    game = camp.running_quest(site.organiser)
    before = lines()
    camp.score(players[0], game, "СОВА17")
    players[0].create(camp.cup_file())
    site.organiser.refused(game, "pause", team="Никто")
    console.post(f"/admin/games/{game}/command", action="DEVELOP")
    console.post("/admin/dozor/delete/", id=game)
    console.post("/admin/people/new/", login="player1", role="player")
    assert lines() == before == ["Created the game", "Announced the game", "Started the game"]


def test_the_consoles_other_actions(site, console, players):
    game, questions = site.organiser.create(quest_file()), add_set()
    cup, team = site.organiser.create(camp.cup_file()), Team.get(name="Совы").id
    with connection(), site.app.test_request_context():
        demo.add_once()
    video = next(path for endpoint, method, path in console_routes(site) if endpoint.endswith(".change"))
    for path, fields, line in [
        ("/admin/dozor/points/move/?id=1", {}, "Moved the point “Маяк” in the order"),
        (f"/admin/teams/invitation/?id={team}", {}, "Renewed the invitation link of the team “Совы”"),
        (f"/admin/dozor/teams/?id={game}", {"routes": "same"}, "Changed the teams and their routes"),
        ("/admin/dozor/points/delete/", {"id": 1}, "Deleted: point “Маяк”"),
        ("/admin/queue/listed", {"id": cup}, "Hid the tournament from the lists"),
        ("/admin/queue/listed", {"id": cup, "listed": "on"}, "Brought the tournament back to the lists"),
        (f"/admin/boom/sets/copy/?id={questions}", {}, "Copied the question set “Tonight”"),
        ("/admin/boom/sets/delete/", {"id": questions}, "Deleted: question set “Tonight”"),
        (video, {"video": (BytesIO(MP4), "a.mp4")}, "Uploaded the knockout’s video 1"),
        ("/admin/duel/", {"turn_seconds": 20}, "Changed the duels’ settings"),
        ("/admin/demo/passwords", {}, "Renewed the demo’s passwords"),
        ("/admin/demo/remove", {}, "Removed the demo"),
        ("/admin/dozor/delete/", {"id": game}, "Deleted: game “Ночной дозор”"),
    ]:
        before = lines()
        console.post(path, fields)
        assert lines()[len(before) :] == [line]


def test_no_password_room_or_payout_detail_is_logged(site, console, players):
    console.post("/admin/people/new/", login="helper", role="moderator", password="first secret")
    console.post(f"/admin/people/edit/?id={Account.get(login='helper').id}", role="player", password="second secret")
    assert lines() == [
        "Created: account helper (Moderator)",
        "Set a new password for helper",
        "Changed: account helper (Player)",
    ]
    site.organiser.send(
        camp.running("tournament", site.organiser, players), "set_room", room_id="7", room_password="room secret"
    )
    winner = site.anonymous.view(play_out(site, players))["public"]["winner"].removesuffix("_Bot")
    site.browser(winner).post("/profile/payout", number=CARD)
    console.post("/admin/winners/reveal/?id=1")
    assert lines()[-1] == f"Looked at the payout details of {winner}"
    assert Payout.select().count() == 1
    assert not re.search("secret|4242|helper|player", stored())


def test_a_ruling_names_its_player_by_account_and_reads_in_the_readers_language(site, console, players):
    game = camp.running("tournament", site.organiser, players)
    site.account("mod", Role.MODERATOR).send(game, "confirm", match=1, winner="player1", score=[2, 1], reason="<b>100%")
    assert lines()[-1] == "Match 1. Confirmed a match: “player1” won, 2:1. Reason: <b>100%"
    with transaction():
        Account.update(login="erased").where(Account.login == "player1").execute()
    page = console.get("/admin/audit/", headers={"Accept-Language": "ru"}).text
    assert "Результат подтверждён: победа «erased», 2:1. Причина: &lt;b&gt;100%" in page


def test_the_page_is_newest_first_paged_and_filtered(site, console, players):
    first, second = (site.organiser.create(quest_file()) for _ in range(2))
    player = Account.get(login="player1").id
    for number in range(60):
        audit.record(site.now, 1, Text("step %(number)s;", number=number), game=first)
    audit.record(site.now, 1, Text("step %(number)s;", number=60), game=second, person=player)

    def steps(query):
        return [int(number) for number in re.findall(r"step (\d+);", console.get(f"/admin/audit/{query}").text)]

    assert steps("") == steps("?person=BOSS") == list(range(60, 10, -1))
    older = re.search(r"\?before=\d+&amp;game=\d+", console.get(f"/admin/audit/?game={first}").text)[0]
    assert steps(older.replace("&amp;", "&")) == list(range(9, -1, -1))
    assert steps(f"?game={second}") == steps("?person=player1") == [60]
    assert steps("?person=nobody") == []


@pytest.mark.sqlite_only
def test_the_command_line_is_logged(site):
    for action in (["add", "helper", "--role", "moderator"], ["reset", "helper"]):
        run_smena("user", *action, "--password-stdin", "--data", site.settings.data, stdin="very secret")
    assert lines() == [
        "Created the account helper (Moderator) from the command line",
        "Set a new password for helper from the command line",
    ]
