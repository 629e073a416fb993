import json
from io import BytesIO

import pytest
from PIL import Image

from models import Account, AuditEntry, DuelTicket, Payout, RefusedCommand, Result, Shift, Side, Table, Winner
from runtime import audit
from runtime.database.transactions import transaction
from scenarios.state import Role
from tests.boom.quizzes import quiz_file
from tests.dozor.quests import quest_file
from tests.shifts.camp import PLAYERS, SHIFT_TEAMS, act, by_card, enrol, preview, signed_in, try_card
from tests.tournament.cups import cup_file

END, ERASE = "/admin/shifts/ending/now?shift=1", "/admin/shifts/ending/?shift=1"
PERSONAL = ("yaga", "Баба Яга", "79161234567", "помело", "ПОМЕЛО", "Горыныч")


def send_screenshot(site, player, game):
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    picture.seek(0)
    report = {"id": "shot", "type": "report", "match": 1, "winner": player.login}
    data, headers = (
        {"command": json.dumps(report), "screenshot": (picture, "a.png")},
        {"Authorization": f"Bearer {player.token}"},
    )
    assert site.app.test_client().post(f"/api/v1/games/{game}/reports", data=data, headers=headers).json["ok"]


@pytest.fixture
def played(site, console):
    cards = enrol(site, [PLAYERS[0], PLAYERS[1] | {"phone": "+79161234567"}, PLAYERS[2]])
    yaga, koschei = by_card(site, cards["yaga"]), by_card(site, cards["koschei"])
    site.smena.payouts.store(Account.get(login="yaga"), "4111 1111 1111 1111")
    preview(console, "Змей Горыныч", shift=1)
    quest = site.organiser.launch(quest_file(teams=SHIFT_TEAMS))
    for code in ("помело", "СОВА17"):
        yaga.send(quest, "enter_code", point=1, code=code)
    assert yaga.send(quest, "call_for_help", text="Я Баба Яга, я у реки")["ok"]
    cup = site.organiser.set_status(site.organiser.create({"kind": "tournament", "title": "Кубок"}), "WAITING_ACTIVE")
    for player in (yaga, koschei):
        player.send(cup, "join")
    site.organiser.set_status(cup, "ACTIVE")
    yaga.send(cup, "set_room", match=1, room_id="помело")
    send_screenshot(site, yaga, cup)
    site.organiser.send(cup, "confirm", match=1, winner="yaga")
    site.organiser.set_status(quest, "FINISHED")
    return cards, yaga, (quest, cup)


def erase(console):
    console.post(END)
    return console.post(ERASE, understood="on")


def rows_with(*texts):
    stored = [str(row) for table in Table.__subclasses__() for row in table.select().dicts()]
    return [row for row in stored if any(text in row for text in texts)]


@pytest.mark.storage
def test_the_people_go_and_the_results_stay(site, console, played):
    cards, yaga, games = played
    number, results = f"#{Account.get(login='yaga').id}", list(Result.select().order_by(Result.id).dicts())
    standings = site.anonymous.view(games[0])["public"]["standings"]
    assert "The results stay" in erase(console).text
    for restarted in (False, True):
        if restarted:
            site.restart()
        seen = str([site.organiser.view(game) for game in games]) + str(
            site.organiser.ok("GET", f"games/{games[1]}/matches/1")
        )
        seen += site.browser("boss").get(f"/admin/dozor/log/?id={games[0]}").text
        assert [text for text in PERSONAL if text in seen] == []
        assert number in seen
        assert site.anonymous.view(games[0])["public"]["standings"] == standings
    assert list(Result.select().order_by(Result.id).dicts()) == results != []
    assert rows_with(*PERSONAL) == []
    assert (signed_in(yaga), try_card(site, cards["yaga"])[0], Payout.select().count()) == (False, 401, 0)


@pytest.mark.sqlite_only
def test_nothing_is_left_in_the_data_folder(site, console, played):
    erase(console)
    files = [path for path in site.settings.data.rglob("*") if path.is_file()]
    content = b"".join(path.read_bytes() for path in files)
    assert [text for text in PERSONAL if text.encode() in content] == []
    assert [path for path in files if {"media", "previews"} & set(path.parts)] == []


def test_staff_and_the_next_shifts_players_are_kept_until_that_is_erased_too(site, console, played):
    site.smena.accounts.change_access(Account.get(login="koschei"), role=Role.MODERATOR)
    console.post("/admin/shifts/new/", name="Вторая")
    card = enrol(site, [{"login": "yaga"}])["yaga"]
    erase(console)
    assert (try_card(site, card), Account.get_or_none(login="kolobok")) == ((200, "yaga"), None)
    console.post(END.replace("=1", "=2"))
    console.post(ERASE.replace("=1", "=2"), understood="on")
    assert {account.login for account in Account.select() if "#" not in account.login} == {"boss", "koschei"}


def test_someone_who_played_and_left_early_is_erased_too(site, console, played):
    act(console, "remove", "yaga")
    assert Account.get_or_none(login="yaga")
    erase(console)
    assert Account.get_or_none(login="yaga") is None


def finished_quiz(host, names):
    game = host.create(quiz_file(names))
    for status in ("WAITING_ACTIVE", "ACTIVE", "FINISHED"):
        host.set_status(game, status)
    return game


def names_at(site, quiz):
    return [player["name"] for player in site.organiser.view(quiz)["public"]["players"]]


@pytest.mark.storage
def test_what_a_child_typed_as_a_host_or_a_captain_goes_with_its_copies(site, console, cards):
    host, captain, guest = by_card(site, cards["kolobok"]), by_card(site, cards["yaga"]), site.account("guest")
    room = {"room_link": "https://rooms.example/SECRET", "room_password": "SECRET", "description": "Ask SECRET"}
    cup = host.create(cup_file(team_size=2) | room)
    for status in ("DEVELOP", "WAITING_ACTIVE"):
        site.organiser.set_status(cup, status)
    assert captain.send(cup, "join", team="SECRET team")["ok"]
    assert guest.send(cup, "join", team="Гости")["ok"]
    host.set_status(cup, "ACTIVE")
    assert host.send(cup, "message", team="SECRET team", text="SECRET word")["ok"]
    assert site.organiser.send(cup, "message", team="SECRET team", text="Lunch")["ok"]
    assert site.organiser.send(cup, "freeze")["ok"]
    assert host.send(cup, "confirm", match=1, winner="SECRET team", reason="SECRET reason")["ok"]
    assert site.organiser.send(cup, "reveal")["ok"]
    quiz = finished_quiz(host, ["SECRET Маша", "SECRET Даша"])
    team, number = f"#{Account.get(login='yaga').id}", f"#{Account.get(login='kolobok').id}"

    erase(console)
    site.restart()
    assert rows_with("SECRET") == []
    assert names_at(site, quiz) == [f"{number}-1", f"{number}-2"]
    for table, column in ((Side, Side.name), (Result, Result.team)):
        assert list(table.select(column).where(table.game == cup).order_by(table.place).scalars()) == [team, "Гости"]
    assert {
        f"Wrote to the team “{team}”: …",
        f"Wrote to the team “{team}”: Lunch",
        f"Match 1. Confirmed a match: “{team}” won. Reason: …",
    } <= {str(audit.text_of(entry)) for entry in AuditEntry.select()}
    assert site.organiser.send(cup, "correct", match=1, winner="Гости", reason="A mistake")["ok"]
    assert site.anonymous.view(cup)["public"]["champion"] == "Гости"


def test_of_the_names_that_staff_typed_only_those_known_to_be_a_childs_go(site, console, cards):
    quiz = finished_quiz(site.organiser, ["Баба Яга", "Гость"])
    number = Account.get(login="yaga").id
    erase(console)
    assert (names_at(site, quiz), rows_with("Баба Яга")) == ([f"#{number}-1", "Гость"], [])


def test_guests_keep_their_lines_in_the_standings(site, console, cards):
    host = by_card(site, cards["yaga"])
    finished_quiz(host, ["Маша", "Даша"])
    finished_quiz(host, ["Даша", "Глаша"])
    erase(console)
    first, second, same_as_second, third = Side.select(Side.team_name).order_by(Side.game, Side.seat).scalars()
    assert first != second == same_as_second != third != first
    assert rows_with("Маша", "Даша", "Глаша") == []


@pytest.mark.storage
def test_each_game_warns_and_clears_its_own_tables(site, console, cards):
    yaga, guest = by_card(site, cards["yaga"]), site.account("guest")
    console.post(END)
    assert "Prizes" not in console.get(ERASE).text
    with transaction():
        for player in (yaga, guest):
            account, game = Account.get(login=player.login), site.smena.games.unlisted_row("knockout", "Show")
            Winner.create(game=game, account=account, won_at=site.now)
            DuelTicket.create(account=account, created_at=site.now)
            RefusedCommand.create(game=game, account=account, at=site.now, reason="late", body={})
    assert "Prizes not yet handed over: 1." in console.get(ERASE).text
    console.post(ERASE, understood="on")
    assert [[row.account.login for row in table.select()] for table in (DuelTicket, RefusedCommand)] == [["guest"]] * 2


def test_it_takes_a_finished_shift_and_a_tick(site, console, cards):
    game = site.organiser.launch(quest_file(teams=SHIFT_TEAMS))
    assert "End it first" in console.post(ERASE, understood="on").text
    assert "is not over" in console.post(END).text
    site.organiser.set_status(game, "FINISHED")
    console.post(END)
    assert "What goes, for 3 players" in console.post(ERASE).text
    assert (Shift.get().erased_at, Account.get(login="yaga").name) == (None, "Баба Яга")
