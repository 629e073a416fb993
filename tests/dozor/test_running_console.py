"""The console's pages for a quest in play, and what corrections do to the stored quest."""

import html
import json
import re

import pytest

from console.dozor.running.chart import COLUMNS, chart
from models import AuditEntry, DozorCode, Result, Team
from runtime import audit
from runtime.database.transactions import connection, transaction
from runtime.kinds.dozor.kind import publish_rosters
from scenarios.dozor.commands import AcceptCode, AdjustScore, EnterCode
from scenarios.state import Role
from tests.dozor.quests import HEDGEHOG, OWL, misprinted_quest, playing, point

FIX = {"point": 1, "code": "4827", "points": 10, "instead_of": "4821"}
FORM = {"title": "Маяк", "transit_hint": "Идите на свет", "transit_s": "0", "round_s": "15", "wrong_penalty": "1"}


@pytest.fixture
def players(site):
    return site.players(3)


@pytest.fixture
def game(site, players):
    return site.organiser.launch(misprinted_quest())


@pytest.fixture
def console(site):
    return site.browser("boss")


def offered(page, kind):
    """The commands of this type that the page's buttons would send."""
    commands = (json.loads(html.unescape(found)) for found in re.findall(r'data-order="([^"]+)"', page.text))
    return [command for command in commands if command["type"] == kind]


def carry_out(site, game, command):
    return site.organiser.attempt(game, command["type"], **command)[1]


def edit_point(console, *codes, **fields):
    lines = {
        f"codes-{n}-{name}": value for n, code in enumerate(codes) for name, value in (("value", code), ("points", 10))
    }
    return console.post("/admin/dozor/points/edit/?id=1", FORM | lines | fields)


def test_a_fix_after_the_finish_is_previewed_and_reaches_results_tables_and_the_audit_log(site, game, players, console):
    players[1].send(game, "enter_code", point=1, code="4827")
    site.organiser.set_status(game, "FINISHED")
    page = console.get(f"/admin/dozor/live/accept/?id={game}&point=1&code=4827")
    assert re.search("Совы.*Place 3 → 1.*−1 → 10", page.text, re.DOTALL)
    assert players[1].view(game)["me"]["score"] == -1

    assert carry_out(site, game, *offered(page, "accept_code"))["ok"]
    assert [(row.team, row.score) for row in Result.select().where(Result.place == 1)] == [("Совы", 10)]
    entry = AuditEntry.select().order_by(AuditEntry.id.desc()).get()
    assert str(audit.text_of(entry)) == "Accepted “4827” as “4821” at “Маяк”, worth 10"
    site.organiser.send(game, "publish")
    site.restart()
    assert players[1].view(game)["me"]["score"] == 10
    site.organiser.send(game, "set_status", status="ACTIVE", reset=True)
    assert players[0].send(game, "enter_code", point=1, code="4827")["outcome"] == "accepted"


def test_pages_that_were_open_while_a_colleague_acted_undo_nothing(site, game, console):
    accept = console.get(f"/admin/dozor/live/accept/?id={game}&point=1&code=4827")
    with_scores, keeping_them = offered(console.get(f"/admin/dozor/live/withdraw/?id={game}&point=2"), "withdraw_point")
    site.organiser.send(game, "accept_code", point=1, code="4821", points=25)
    assert carry_out(site, game, *offered(accept, "accept_code"))["error"]["code"] == "edited_since"
    assert [carry_out(site, game, each)["ok"] for each in (keeping_them, keeping_them, with_scores)] == [
        True,
        True,
        False,
    ]


def test_accepting_a_code_spares_the_edits_that_are_not_published_yet(site, game, console):
    edit_point(console, "4821", "NEW", "4827")
    site.organiser.send(game, "accept_code", **FIX)
    codes = DozorCode.select().where(DozorCode.point == 1).order_by(DozorCode.id)
    assert [code.value for code in codes] == ["4827", "NEW"]


def test_a_form_opened_before_a_fix_does_not_undo_it_unnoticed(site, game, console):
    def seen(page):
        return re.search(r'name="codes_seen"[^>]* value="(\w+)"', page.text)[1]

    opened = console.get("/admin/dozor/points/edit/?id=1")
    site.organiser.send(game, "accept_code", **FIX)
    refused = edit_point(console, "4821", point_hint="Долгая загадка", codes_seen=seen(opened))
    assert (refused.status_code, "are now: 4827" in refused.text, "Долгая загадка" in refused.text) == (400, True, True)
    assert edit_point(console, "4827", codes_seen=seen(refused)).status_code == 200


def test_an_edit_is_shown_as_a_difference_and_only_what_was_shown_is_published(site, game, players, console):
    page = edit_point(console, "4827", point_hint="Коды <b>красного</b> цвета")
    assert "Коды <del>синего</del><ins>&lt;b&gt;красного&lt;/b&gt;</ins> цвета" in page.text
    assert "<del>4821</del><ins>4827</ins>" in page.text
    assert "edits that players do not have yet" in console.get(f"/admin/games/{game}").text
    assert players[0].view(game)["me"]["hint"] == "Коды синего цвета"

    again = edit_point(console, "4827", point_hint="Выше")
    assert carry_out(site, game, *offered(page, "publish"))["error"]["code"] == "edited_since"
    assert carry_out(site, game, *offered(again, "publish"))["ok"]
    assert players[0].view(game)["me"]["hint"] == "Выше"
    assert "edits that players do not have yet" not in console.get(f"/admin/games/{game}").text


def test_right_codes_that_came_late_are_offered_until_they_are_accepted(site, game, players, console):
    site.wait(901)
    came_at = site.now
    for named, code in [(2, "4821"), (1, "4821"), (1, "rubbish")]:
        players[0].refused(game, "enter_code", point=named, code=code)
        site.wait(1)
    site.organiser.set_status(game, "FINISHED")
    assert players[1].refused(game, "enter_code", point=2, code="луна5") == (409, "game_over")

    late = offered(console.get(f"/admin/games/{game}"), "enter_for_team")
    assert late == offered(console.get(f"/admin/dozor/log/?id={game}"), "enter_for_team")
    assert [(each["team"], each["point"]) for each in late] == [("Совы", 2), ("Ёжики", 1)]
    assert [carry_out(site, game, each)["outcome"] for each in late] == ["accepted"] * 2
    assert players[0].view(game)["me"]["attempts"][0]["at"] == came_at
    assert offered(console.get(f"/admin/games/{game}"), "enter_for_team") == []


def test_a_code_sent_before_the_team_reached_its_point_is_not_offered_with_that_time(site, players, console):
    file = misprinted_quest()
    file["points"][1]["transit_s"] = 60
    game = site.organiser.launch(file)
    players[0].refused(game, "enter_code", point=1, code="ЛУНА5")
    site.wait(910)
    players[1].refused(game, "enter_code", point=2, code="ЛУНА5")
    site.wait(50)
    late = offered(console.get(f"/admin/dozor/log/?id={game}"), "enter_for_team")
    assert [(each["team"], each["sent_at"]) for each in late] == [("Совы", site.now)]


def test_a_misprint_of_a_trap_accepted_with_points_left_empty_stays_a_trap(site, players, console):
    file = misprinted_quest()
    file["points"][0]["codes"].append({"value": "ВОЛК1", "points": -5})
    game = site.organiser.launch(file)
    page = console.get(f"/admin/dozor/live/accept/?id={game}&point=1&code=ВОЛК7&instead_of=ВОЛК1&keep_old=y&points=")
    assert carry_out(site, game, *offered(page, "accept_code"))["ok"]
    site.organiser.send(game, "set_status", status="WAITING_ACTIVE", reset=True)
    site.organiser.set_status(game, "ACTIVE")
    for player, code in zip(players, ("ВОЛК1", "ВОЛК7"), strict=False):
        player.send(game, "enter_code", point=1, code=code)
        assert player.view(game)["me"]["score"] == -5


def test_manual_points_reach_a_team_that_was_renamed_while_its_page_was_open(site, game, players, console):
    (order,) = offered(console.get(f"/admin/dozor/live/team/?id={game}&team=1"), "adjust_score")
    with connection(), transaction():
        Team.update(name="Колючки").where(Team.id == 1).execute()
    publish_rosters(site.smena.engine)
    assert carry_out(site, game, order | {"points": 5, "reason": "За песню"})["ok"]
    assert [players[0].view(game)["me"][field] for field in ("team", "score")] == ["Колючки", 5]
    assert "Колючки" in str(audit.text_of(AuditEntry.select().order_by(AuditEntry.id.desc()).get()))


def test_staff_see_who_is_in_touch_and_who_never_connected(site, game, players):
    site.account("mod", Role.MODERATOR)
    players[0].view(game)
    heard_at = site.now
    site.wait(60)
    players[1].view(game)
    assert site.browser("mod").get(f"/admin/dozor/contacts/?id={game}").json["teams"] == {
        "1": {"online": 0, "last_at": heard_at, "never": []},
        "2": {"online": 1, "last_at": site.now, "never": []},
        "3": {"online": 0, "last_at": None, "never": ["player3"]},
    }


@pytest.mark.parametrize("statuses", [[], ["WAITING_ACTIVE"], ["WAITING_ACTIVE", "ACTIVE", "CANCELLED"]])
def test_the_pages_stand_any_status_and_any_query(site, players, console, statuses):
    game = site.organiser.set_status(site.organiser.create(misprinted_quest()), *statuses)
    queries = ["point=1&team=1", "point=9&team=9", "point=1&code=?!", "point=1&code=%00&points=x&instead_of=z"]
    for page in ("live/team", "live/accept", "live/publish", "live/withdraw", "live/chart", "log"):
        for query in queries:
            assert console.get(f"/admin/dozor/{page}/?id={game}&{query}").status_code < 500, (page, query)


def test_the_chart_draws_a_corrected_code_at_its_own_time_and_ends_at_the_score():
    table = playing(point(1, "A", "B"))
    assert chart(table.game.play, table.now) is None
    table.wait(100)
    table.code(OWL, "C")
    table.wait(300)
    until = table.now
    table.wait(100)
    table.order(AcceptCode(point=1, code="C", points=10))
    table.order(AdjustScore(team="Совы", points=10, reason="For the song"))
    drawn = chart(table.game.play, until)
    assert [(line.team, line.path) for line in drawn.lines] == [
        ("Совы", "M0 100H25V50H100V0H100"),
        ("Ёжики", "M0 100H100"),
    ]
    assert [score for _, score in drawn.score_marks] == [0, 5, 10, 15, 20]


def test_a_line_of_the_chart_stays_short_however_many_codes_were_sent():
    table = playing(point(1, "A"), wrong_per_minute=10_000)
    for number in range(1000):
        table.wait(0.5)
        table.send(HEDGEHOG, EnterCode(point=1, code=str(number)))
    line = chart(table.game.play, table.now).lines[-1]
    assert (line.score, line.path.count("V")) == (-1000, COLUMNS + 1)
