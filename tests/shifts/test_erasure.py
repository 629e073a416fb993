import json
from io import BytesIO

import pytest
from peewee import Value
from PIL import Image

from models import (
    Account,
    AuditEntry,
    DuelTicket,
    Game,
    Member,
    Payout,
    Question,
    RefusedCommand,
    Result,
    RosterEntry,
    Shift,
    Side,
    Table,
    Winner,
)
from runtime import audit
from runtime.backups.stored_backups import Made, StoredBackups
from runtime.database.transactions import transaction
from scenarios.state import Role
from tests.boom.quizzes import add_set, quiz_file
from tests.dozor.quests import quest_file
from tests.shifts.camp import PLAYERS, SHIFT_TEAMS, act, by_card, enrol, preview, signed_in, try_card
from tests.tournament.cups import cup_file

END, ERASE = "/admin/shifts/ending/now?shift=1", "/admin/shifts/ending/?shift=1"
PERSONAL = ("yaga", "Баба Яга", "79161234567", "помело", "ПОМЕЛО", "Горыныч")


def send_screenshot(site, player, game, winner=None):
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    picture.seek(0)
    report = {"id": "shot", "type": "report", "match": 1, "winner": winner or player.login}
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
    card = enrol(site, [{"login": "yaga"}], shift=2)["yaga"]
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
    guests = f"…{Account.get(login='guest').id}"

    erase(console)
    site.restart()
    assert rows_with("SECRET") == []
    assert names_at(site, quiz) == [f"{number}-1", f"{number}-2"]
    for table, column in ((Side, Side.name), (Result, Result.team)):
        assert list(table.select(column).where(table.game == cup).order_by(table.place).scalars()) == [team, guests]
    assert {
        f"Wrote to the team “{team}”: …",
        f"Match 1. Confirmed a match: “{team}” won. Reason: …",
    } <= {str(audit.text_of(entry)) for entry in AuditEntry.select()}
    assert site.organiser.send(cup, "correct", match=1, winner=guests, reason="A mistake")["ok"]
    assert site.anonymous.view(cup)["public"]["champion"] == guests


def test_the_names_that_staff_typed_go_but_for_those_of_teams(site, console, cards):
    quiz = finished_quiz(site.organiser, ["Баба Яга", "Гость", "Совы"])
    number = Account.get(login="yaga").id
    for _ in range(2):
        erase(console)
        assert (names_at(site, quiz), rows_with("Баба Яга", "Гость")) == ([f"#{number}-1", "…2", "Совы"], [])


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
    page = console.post(END).text
    assert all(words in page for words in ("is not over", "First finish or cancel its games"))
    site.organiser.set_status(game, "FINISHED")
    console.post(END)
    assert "What goes, for 3 players" in console.post(ERASE).text
    assert (Shift.get().erased_at, Account.get(login="yaga").name) == (None, "Баба Яга")


def test_the_page_counts_all_who_were_ever_on_the_roster(site, console, cards):
    site.account("vasilisa")
    enrol(site, [{"login": "vasilisa"}])
    by_card(site, cards["yaga"]).create(cup_file())
    act(console, "remove", "vasilisa", "yaga")
    console.post(END)
    page = console.get(ERASE).text
    for words in ("for 4 players", "taken off the roster: 2.", "Such games: 1.", "will be cancelled: 1."):
        assert words in page
    erase(console)
    assert (Game.get().status, rows_with("vasilisa", "yaga")) == ("CANCELLED", [])


def test_other_peoples_games_lose_only_what_names_the_erased(site, console, cards):
    stranger = site.account("stranger")
    theirs = stranger.create(cup_file("Баба Ягода") | {"description": "Ask yaga"})
    console.post("/admin/shifts/new/", name="Вторая")
    later = site.organiser.ok("POST", "games?shift=2", cup_file())["game"]
    site.organiser.set_status(later, "WAITING_ACTIVE")
    for text in ("Lunch with yaga", "Яга Баба забыла метлу"):
        site.organiser.send(later, "message", text=text)
    erase(console)
    assert [message["text"] for message in site.organiser.view(later)["public"]["messages"]] == ["Lunch with yaga", "…"]
    rooms = [(game.title, game.status, game.settings["room_link"]) for game in map(Game.get_by_id, (theirs, later))]
    assert rooms == [(title, "WAITING_ACTIVE", cup_file()["room_link"]) for title in ("Баба Ягода", "Cup")]


def test_a_copy_for_another_shift_has_neither_the_names_nor_the_room(site, console, cards):
    quiz, cup = finished_quiz(site.organiser, ["Маша", "Даша"]), site.organiser.create(cup_file())
    console.post("/admin/shifts/new/", name="Вторая")

    def copied(game, shift):
        console.post(f"/admin/game-files/copy?id={game}", title="Copy", shift_id=shift)
        return Game.select().order_by(Game.id.desc()).first().settings

    assert (copied(quiz, 1)["names"], copied(quiz, 2)["names"]) == (["Маша", "Даша"], ["Player 1", "Player 2"])
    assert (copied(cup, 1)["room_link"], copied(cup, 2)["room_link"]) == (cup_file()["room_link"], None)


def test_a_copy_that_has_the_names_already_loses_them_with_its_original(site, console, cards):
    quiz = finished_quiz(site.organiser, ["Маша", "Даша"])
    console.post("/admin/shifts/new/", name="Вторая")
    console.post(f"/admin/game-files/copy?id={quiz}", title="Copy", shift_id=1)
    Game.update(shift=2).where(Game.title == "Copy").execute()
    other = site.organiser.ok("POST", "games?shift=2", quiz_file(["Маша", "Даша"]))["game"]
    erase(console)
    names = [game.settings["names"] for game in (Game.get(title="Copy"), Game.get_by_id(other))]
    assert names == [["…1", "…2"], ["Маша", "Даша"]]


def test_a_question_set_that_names_a_child_is_pointed_out(site, console, cards):
    Question.update(text="Где живёт Кощей Бессмертный?").where(Question.question_set == add_set()).execute()
    console.post(END)
    assert "The question set “Tonight” names" in console.get(ERASE).text


@pytest.mark.storage
def test_one_person_is_erased_in_mid_shift_and_the_others_play_on(site, console, played):
    cards, yaga, (quest, _) = played
    running = site.organiser.launch(quest_file(teams=SHIFT_TEAMS))
    for text in ("Lunch", "Позвоните +7 916 123-45-67", "yaga, come back"):
        site.organiser.send(running, "message", text=text)
    standings, number = site.anonymous.view(quest)["public"]["standings"], Account.get(login="yaga").id
    page = f"/admin/people/erase/?id={number}"
    assert page in console.get(f"/admin/people/edit/?id={number}").text
    assert "Erase one person: Баба Яга" in console.post(page).text
    assert "The results stay" in console.post(page, understood="on").text
    assert rows_with(*PERSONAL, "123-45") == []
    assert [table.select().where(table.account == number).count() for table in (RosterEntry, Member)] == [0, 0]
    assert (signed_in(yaga), site.anonymous.view(quest)["public"]["standings"]) == (False, standings)
    kolobok = by_card(site, cards["kolobok"])
    assert [message["text"] for message in kolobok.view(running)["public"]["messages"]] == ["Lunch", "…", "…"]
    assert kolobok.send(running, "enter_code", point=kolobok.view(running)["me"]["point"], code="СОВА17")["ok"]
    assert console.post("/admin/people/erase/?id=1", understood="on").status_code == 409
    assert Account.get_by_id(1).login == "boss"


@pytest.mark.sqlite_only
def test_the_copies_that_erasure_cannot_reach_are_listed_and_can_be_deleted(site, console, cards, tmp_path):
    data, stick = site.settings.data, tmp_path / "stick.backup"
    StoredBackups(data).note_made(Made(at=site.now, path=stick, size=1, encrypted=False))
    (data / "replaced-2027-07-01-120000").mkdir()
    names = ["backups/smena-2027-07-01-120000.backup", "smena.db.before-0002_sides", "replaced-2027-07-01-120000"]
    files = [data / name for name in (*names[:2], f"{names[1]}-wal", f"{names[2]}/smena.db")]
    for path in (*files, stick):
        path.write_text("Баба Яга")
    assert "Copies that still hold the old data: 4." in erase(console).text
    page = console.get(ERASE).text
    assert str(stick) in page
    assert f'value="{names[1]}"' in console.get("/admin/server/").text
    for name in ("smena.db", "../stick.backup", "stick.backup"):
        assert console.post("/admin/server/copies/delete", name=name).status_code == 404
    for name in (name.rpartition("/")[2] for name in names):
        assert f'value="{name}"' in page
        assert "Deleted." in console.post("/admin/server/copies/delete", name=name).text
    assert [path for path in (*files, stick) if path.exists()] == [stick]


def test_erasing_again_takes_the_games_of_children_who_are_nameless_already(site, console, cards):
    """As the first release left them."""
    by_card(site, cards["yaga"]).create(cup_file("Кубок Яги"))
    Account.update(login=Value("#").concat(Account.id.cast("text")), name="").where(
        Account.role == Role.PLAYER
    ).execute()
    Shift.update(ends_at=site.now, erased_at=site.now).execute()
    assert "Players: 0. Games that they made: 1." in console.get("/admin/shifts/1").text
    assert "Not everything" not in erase(console).text
    assert rows_with("Кубок Яги", cup_file()["room_link"]) == []
