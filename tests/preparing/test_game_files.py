import json
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

from console.preparing import archives
from models import Game, GameTeam, QuestionSet, Shift, Team
from runtime.database.transactions import connection, transaction
from runtime.kinds.registry import KINDS
from scenarios.dozor.matching import fold
from tests.boom.quizzes import add_set
from tests.preparing.games import FILES, file_of, full_quest, game_count, import_points, shown_game
from tests.tournament.cups import picture

SOUND = b"OggS" + bytes(50)
MEDIA = {"media/point-2/round-image.png": picture(), "media/point-1/hint-2-sound.ogg": SOUND}


def packed(members, compression=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", compression) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def quest_archive(media=MEDIA, **options):
    return packed({"game.json": json.dumps(full_quest())} | media, **options)


def upload(console, content):
    return console.post("/admin/game-files/", file=(BytesIO(content), "game.zip"))


def exported(console, game):
    with console.get(f"/admin/game-files/export?id={game}") as response:
        return response.data


def media_of(console, game):
    archive = ZipFile(BytesIO(exported(console, game)))
    return {name: archive.read(name) for name in archive.namelist() if name != "game.json"}


def played_content(game):
    """What an announcement would copy into the journal, without the ids."""
    with connection():
        row = Game.get_by_id(game)
        draft = KINDS[row.kind].draft(row)
    ids = {"points": {"__all__": {"id"}}, "teams": {"__all__": {"id", "route"}}}
    return draft.heading.model_dump(exclude={"host"}), draft.content.model_dump(exclude=ids)


@pytest.mark.parametrize("kind", FILES)
def test_a_game_comes_back_the_same_and_starts_at_the_same_instant(site, console, kind):
    original = site.organiser.create({"starts_at": "2027-01-15T21:00:00+02:00"} | FILES[kind])
    imported = shown_game(upload(console, exported(console, original)))
    assert imported != original
    assert played_content(imported) == played_content(original)
    assert file_of(imported) == file_of(original)


def test_a_bare_game_file_imports_without_players_who_have_no_account(console):
    file = full_quest()
    file["teams"][0]["players"].append("stranger")
    page = upload(console, json.dumps(file, ensure_ascii=False).encode("cp1251"))
    assert "no account here: stranger" in page.text
    assert file_of(shown_game(page))["teams"][0] == {
        "name": "Ёжики",
        "players": ["player1", "player2"],
        "route": [2, 1],
    }


def test_a_quiz_takes_its_set_along_but_its_copy_shares_it(site, console):
    chosen = add_set()
    game = site.organiser.create({"kind": "boom", "title": "Quiz", "question_set": chosen})
    copy = shown_game(console.post(f"/admin/game-files/copy?id={game}", title="Again"))
    assert len(json.loads(ZipFile(BytesIO(exported(console, game))).read("game.json"))["questions"]) == 30
    with connection():
        assert Game.get_by_id(copy).settings["question_set"] == chosen
        assert not QuestionSet.select().where(QuestionSet.only_for.is_null(False)).exists()


def test_media_travels_even_in_a_folder_packed_by_hand_and_loses_its_tags(console):
    tags = Image.Exif()
    tags[0x010E] = "behind the oak"
    members = {"game.json": json.dumps(full_quest()), "media/.DS_Store": "x", **MEDIA}
    members["media/point-2/round-image.png"] = picture("JPEG", exif=tags)
    first = shown_game(upload(console, packed({f"Дозор/{name}": member for name, member in members.items()})))
    media = media_of(console, shown_game(upload(console, exported(console, first))))
    assert media.keys() == MEDIA.keys()
    assert media["media/point-1/hint-2-sound.ogg"] == SOUND
    assert b"behind the oak" not in media["media/point-2/round-image.png"]


BAD_FILES = {
    "This is not a game.": b"%PDF-1.7",
    "line 2: The JSON breaks": b'{"kind":\n dozor}',
    "no such field": json.dumps(full_quest(pionts=[])).encode(),
    "must be a list": json.dumps(full_quest(teams=7)).encode(),
    "one file called game.json": packed({"xl/workbook.xml": "<a/>"}),
    "is damaged": quest_archive()[:-30],
    "plain ZIP": quest_archive(compression=ZIP_BZIP2),
    "round-image.png: This is not a picture": quest_archive(MEDIA | {"media/point-1/round-image.png": "<svg/>"}),
    "This is not a sound": quest_archive({"media/point-1/round-sound.mp3": "<html>"}),
    "no hint for this file": quest_archive(MEDIA | {"media/point-3/round-image.png": picture()}),
    "for the same hint": quest_archive(MEDIA | {"media/point-2/round-image.jpg": picture()}),
}


def test_a_bad_file_is_explained_and_leaves_nothing_behind(site, console):
    for cause, content in BAD_FILES.items():
        page = upload(console, content)
        assert (page.status_code, cause in page.text) == (400, True), cause
    assert game_count() == 0
    assert not [*site.settings.data.rglob("*.png"), *site.settings.data.rglob("*.ogg")]


@pytest.mark.parametrize(("limit", "cause"), [("ARCHIVE_MB", "larger than 0 MB"), ("UNPACKED_MB", "over 0 MB")])
def test_the_limits_of_size(console, monkeypatch, limit, cause):
    monkeypatch.setattr(archives, limit, 0)
    assert cause in upload(console, quest_archive()).text
    assert game_count() == 0


def test_a_copy_in_the_next_shift_has_its_teams_fresh_codes_and_media_of_its_own(site, console):
    original = shown_game(upload(console, quest_archive()))
    site.organiser.set_status(original, "WAITING_ACTIVE", "ACTIVE", "FINISHED")
    before = file_of(original)
    with connection(), transaction():
        shifts = [Shift.create(name=name, created_at=0) for name in ("June", "July", "August")]
        teams = [Team.create(name=n, shift=s, invitation=f"{n}{s.id}") for s in shifts for n in ("A", "B", "C")]
    fields = {"title": "Снова", "shift_id": shifts[1].id, "fresh_codes": "y"}
    copy = shown_game(console.post(f"/admin/game-files/copy?id={original}", fields))
    after = file_of(copy)
    assert file_of(original) == before
    assert (after["title"], "starts_at" in after, after["settings"]) == ("Снова", False, before["settings"])
    assert [team["route"] for team in after["teams"]] == [[2, 1], [1, 2], [1, 2]]
    old, new = ([code for point in file["points"] for code in point["codes"]] for file in (before, after))
    assert [(c["points"], c.get("bonus")) for c in new] == [(c["points"], c.get("bonus")) for c in old]
    assert {fold(c["value"]) for c in new}.isdisjoint(fold(c["value"]) for c in old)
    assert not any(code.keys() & {"spellings", "exact"} for code in new)
    with connection():
        assert (Game.get_by_id(copy).shift_id, Game.get_by_id(copy).status) == (shifts[1].id, "DEVELOP")
        assert {row.team_id for row in GameTeam.select().where(GameTeam.game == copy)} == {t.id for t in teams[3:6]}
    console.post("/admin/dozor/delete/", id=original)
    assert (game_count(), media_of(console, copy).keys()) == (1, MEDIA.keys())


def test_a_copy_may_keep_its_codes(site, console):
    original = site.organiser.create(full_quest(starts_at=None))
    copy = shown_game(console.post(f"/admin/game-files/copy?id={original}", title="Ночной дозор"))
    assert file_of(copy) == file_of(original)


def test_replacing_points_from_a_sheet_keeps_their_media_and_routes(console):
    game = shown_game(upload(console, quest_archive()))
    sheet = "Точка;Код;Доп. подсказка;Через\nМаяк;А1;Первая;1\n;;Иначе;10\nДуб;Б2\nМост;В3"
    import_points(console, game, sheet.encode(), replace="yes")
    assert media_of(console, game).keys() == MEDIA.keys()
    assert file_of(game)["teams"][0]["route"] == [2, 1, 3]
