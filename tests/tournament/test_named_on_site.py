"""Named entrants in the game file, in a shift's standings, in copies, and under erasure."""

import json
from io import BytesIO

import pytest
from openpyxl import load_workbook

from console.preparing.transfer import copy_game, import_game
from models import Account, Game, JournalEntry, Shift, Side, Team
from runtime.database.transactions import transaction
from runtime.kinds.registry import KINDS
from runtime.standings.shift import standings_of
from tests.results import camp
from tests.shifts.test_erasure import erase
from tests.tournament.cups import cup_file, matches_of, open_cup


@pytest.fixture
def shift(site):
    """Ёжики are player1 and player2, Совы player3, and Лисы player4."""
    site.players(5)
    return camp.add_shift(site)


def file_of(*entrants, **settings):
    return cup_file(**settings) | {
        "entrants": [each if isinstance(each, dict) else {"name": each} for each in entrants]
    }


def entrants(site, game):
    return {each["name"]: each["players"] for each in site.organiser.ok("GET", f"games/{game}/entrants")["entrants"]}


def exported(game):
    return KINDS["tournament"].export(Game.get_by_id(game)).get("entrants")


def refusal(caller, game, kind, **fields):
    status, reply = caller.call("POST", f"games/{game}/commands", {"id": f"{kind}{fields}"[:64], "type": kind} | fields)
    return status, reply["error"]["code"]


def totals(lines):
    return {getattr(line.who, "login", line.who): line.total for line in lines if line.total}


@pytest.mark.storage
def test_a_file_names_teams_players_and_guests_and_they_count_in_the_standings(site, shift):
    listed = ("ежики", {"name": "Сборная", "players": ["player2", "player5"]}, "player3", "Гости")
    game = camp.put_in(shift, site.organiser.launch(file_of(*listed)))

    assert entrants(site, game) == {"ежики": ["player1"], "Сборная": ["player2", "player5"], "player3": [], "Гости": []}
    for match, winner in enumerate(("ежики", "player3", "ежики"), start=1):
        site.organiser.send(game, "confirm", match=match, winner=winner)

    standings = standings_of(Shift.get())
    assert totals(standings.teams) == {"Ёжики": 10, "Совы": 8, "Гости": 6}
    assert totals(standings.players) == {"player1": 10, "player3": 8, "player2": 6}
    sheet = load_workbook(BytesIO(site.browser("boss").get(f"/admin/results/{game}/export.xlsx").data)).active
    assert {"ежики", "Гости"} <= {cell for row in sheet.values for cell in row}


def test_groups_reach_the_standings_and_a_team_that_went_home_is_last_unmarked(site, shift):
    boss, names = site.organiser, ("Ёжики", "Совы", "Лисы", "Гости", "Вожатые", "Повара")
    game = camp.put_in(shift, boss.launch(file_of(*names, format="groups", groups=2, advance=1)))
    boss.send(game, "disqualify", entrant="Совы", reason="Уехали", dropped_out=True)
    while ready := [match for match in matches_of(boss, game) if match["state"] == "ready"]:
        boss.send(game, "confirm", match=ready[0]["id"], winner=min(ready[0]["sides"], key=names.index))

    # Ёжики, Гости and Вожатые were one group; Лисы, Повара and Совы, who never played, the other.
    standings = standings_of(Shift.get())
    assert totals(standings.teams) == {"Ёжики": 10, "Лисы": 8, "Гости": 6, "Повара": 6, "Вожатые": 4}
    assert totals(standings.players) == {"player1": 10, "player2": 10, "player4": 8}
    console = site.browser("boss")
    for path in ("", "/export.csv"):
        assert "Disqualifi" not in console.get(f"/admin/results/{game}{path}").text


def test_a_started_cups_page_states_the_rules_that_its_format_reads(site):
    rules = {"draws": True, "points": {"win": 3, "draw": 1}, "tiebreaks": ["difference", "wins"], "rounds": 2}
    game = site.organiser.launch(file_of("Гости", "Повара", format="round_robin", **rules))
    page = site.browser("boss").get(f"/admin/games/{game}").text
    assert "<dd>Win 3, draw 1, loss 0</dd>" in page
    assert "<dd>Score difference → Number of wins</dd>" in page
    assert "Number of Swiss rounds" not in page


def test_a_named_latecomer_changes_no_match_that_open_pages_are_not_sent(site):
    game = open_cup(site.organiser, site.players(5))
    before = site.organiser.ok("GET", f"games/{game}/matches")
    site.organiser.send(game, "add_entrant", name="7")
    sent = site.organiser.ok("GET", f"games/{game}/matches?since={before['revision']}")["matches"]
    patched = {match["id"]: match for match in (*before["matches"], *sent)}
    assert list(patched.values()) == matches_of(site.organiser, game)


def test_a_typo_mended_after_the_finish_moves_the_points_to_the_team(site, shift):
    game = camp.play_cup(site.organiser, camp.put_in(shift, site.organiser.launch(file_of("Свы", "Лисы"))))

    site.organiser.send(game, "rename_entrant", entrant="Свы", name="Совы")

    assert totals(standings_of(Shift.get()).teams) == {"Лисы": 10, "Совы": 8}


def test_the_list_is_the_same_in_a_draft_after_announcing_and_in_the_file(site, shift):
    boss = site.organiser
    game = boss.create(file_of("Гости"))
    boss.send(game, "add_entrant", name="Сборная", players=["player5"])
    boss.set_status(game, "WAITING_ACTIVE")
    boss.send(game, "add_entrants", shift_teams=True, pasted="1. Гости\n2. Вожатые")
    boss.send(game, "remove_entrant", entrant="Совы")
    boss.send(game, "add_entrants", players=["player3"])
    boss.send(game, "set_room", room_id="7")
    before = entrants(site, game)

    boss.set_status(boss.set_status(game, "DEVELOP"), "WAITING_ACTIVE")

    assert list(before) == ["Гости", "Сборная", "Ёжики", "Лисы", "Вожатые", "player3"]
    assert list(entrants(site, game).items()) == list(before.items())
    again = boss.set_status(boss.create(cup_file() | {"entrants": exported(game)}), "WAITING_ACTIVE")
    assert entrants(site, again) == before


def test_a_copy_for_another_shift_gets_its_teams_and_none_of_the_old_names(site, shift):
    game = Game.get_by_id(site.organiser.create(file_of("Ёжики", "Иван Петров")))
    with transaction():
        Team.create(name="Пираты", invitation="x", shift=(later := Shift.create(name="Осень", created_at=site.now)))

    with site.app.test_request_context():
        assert exported(copy_game(game, "Ещё", shift).id) == [{"name": "Ёжики"}, {"name": "Иван Петров"}]
        assert exported(copy_game(game, "Ещё", later).id) == [{"name": "Пираты"}]


def test_an_import_leaves_out_the_logins_that_this_server_lacks(site, shift):
    file = file_of({"name": "А", "players": ["player1", "stranger"]}, {"name": "guest", "players": ["guest"]})

    with site.app.test_request_context():
        game, strangers = import_game(BytesIO(json.dumps(file).encode()), shift)

    assert strangers == ["stranger", "guest"]
    assert exported(game.id) == [{"name": "А", "players": ["player1"]}, {"name": "guest", "players": []}]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        (["Совы", "совы"], "Two entrants are called “совы”"),
        ([{"name": "А", "players": ["nobody"]}], "no account with the login “nobody”"),
        (["player1", {"name": "А", "players": ["player1"]}], "cannot play for two"),
        (["А", "Б", "В"], "3 entrants, and the limit is 2"),
    ],
)
def test_a_bad_list_refuses_the_file(site, shift, listed, cause):
    status, reply = site.organiser.call("POST", "games", file_of(*listed, max_entrants=2))

    assert (status, cause in reply["error"]["message"], Game.select().count()) == (400, True, 0)


def test_a_player_who_hosts_enters_names_but_no_other_accounts(site):
    host, *_ = site.players(4)
    camp.add_shift(site)
    game = host.create(file_of("Совы", "player4"))

    assert entrants(site, game) == {"Совы": [], "player4": []}
    assert refusal(host, game, "add_entrant", name="А", players=["player2"]) == (403, "forbidden")
    assert refusal(host, game, "add_entrants", pasted="я" * 121) == (400, "name_too_long")


def test_erasing_the_shift_takes_the_typed_names_and_keeps_them_apart(site, shift):
    boss = site.organiser
    game = boss.set_status(boss.create(file_of("Ёжики", "Иван Петров", "Оля Кмм")), "WAITING_ACTIVE")
    boss.send(game, "add_entrant", name="Пётр Сидоров")
    boss.send(game, "rename_entrant", entrant="Оля Кмм", name="Оля Ким")
    camp.play_cup(boss, boss.set_status(camp.put_in(shift, game), "ACTIVE"))
    draft = boss.create(file_of("Иван Петров", "Оля Ким"))

    console = site.browser("boss")
    erase(console)

    stored = [*JournalEntry.select(JournalEntry.data).scalars(), str(exported(game)), str(exported(draft))]
    assert not [
        name for name in ("Петров", "Оля", "Сидоров") if name in "".join(stored) + console.get("/admin/audit/").text
    ]
    names = set(entrants(site, game))
    assert (len(names), "Ёжики" in names) == (4, True)
    assert names == set(Side.select(Side.name).scalars()) == {each["name"] for each in exported(game)}
    assert {side for match in matches_of(boss, game) for side in match["sides"]} == names
    assert not Account.get_or_none(login="player1")


def test_a_rehearsal_is_played_under_the_listed_names(site, shift):
    game = site.organiser.create(file_of("Ёжики", "player3", "Гости", check_in=True))

    page = site.browser("boss").get(f"/admin/rehearsal/?id={game}&seed=1").text

    assert all(name in page for name in ("Ёжики", "player3", "Гости"))
    assert "Bot 1" not in page
