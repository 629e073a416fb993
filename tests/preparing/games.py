"""A game file of each kind that uses every field, and what the tests of this folder do with them."""

import re
from io import BytesIO

from models import Game
from runtime.database.transactions import connection
from runtime.kinds.registry import KINDS
from tests.boom.quizzes import quiz_file
from tests.dozor.quests import quest_file

AWKWARD_CODES = [
    {"value": "007123", "points": 10, "exact": True},
    {"value": "=1+1", "points": 0},
    {"value": 'a; "b", c', "points": 5, "bonus": True, "spellings": ["x;y", "Ёжики"]},
    {"value": "Л (3)", "points": -3},
]


def full_quest(**changes):
    file = quest_file(transit_s=90, starts_at="2027-10-31T03:30:00.250000+02:00", timezone="Europe/Kyiv")
    file["settings"] = {"routes": "custom", "advance": "on_clock", "early_arrival": True, "auto_start": False}
    file["teams"][0]["route"], file["teams"][1]["route"] = [2, 1], [1, 2]
    hints = [{"after_s": 30, "text": "- выше\n- левее"}, {"after_s": 600, "text": "=A1"}]
    file["points"][0] |= {"codes": AWKWARD_CODES, "needed": 1, "extra_hints": hints}
    return file | changes


FILES = {
    "dozor": full_quest(),
    "knockout": {"kind": "knockout", "title": "Вылет", "prize": "Торт", "settings": {"field": "byes", "turn_s": 7}},
    "boom": quiz_file(names=["Один", "Два"], target=10),
    "tournament": {
        "kind": "tournament",
        "title": "Кубок",
        "description": "Теннис",
        "room_id": "007",
        "room_password": "secret",
        "settings": {"format": "double", "best_of": 3, "max_entrants": 8, "auto_confirm": True},
    },
}


def file_of(game_id):
    with connection():
        row = Game.get_by_id(game_id)
        return KINDS[row.kind].standalone_export(row)


def game_count():
    with connection():
        return Game.select().count()


def shown_game(page):
    """The id of the game whose console page this is."""
    assert page.request.path.startswith("/admin/games/"), re.findall(r'(?:failure"[^>]*|error")>([^<]*)', page.text)
    return int(page.request.path.rpartition("/")[2])


def import_points(console, game, content, **choice):
    preview = console.post(f"/admin/dozor/sheet/?id={game}", file=(BytesIO(content), "points"))
    assert preview.status_code == 200, re.findall("<li><strong>.*", preview.text)
    token = re.search(r'name="token" value="(\w+)"', preview.text)[1]
    return console.post(f"/admin/dozor/sheet/save?id={game}", token=token, **choice), token
