"""Each piece of staff work, once, as a browser does it. `pages` is signed in, and `scene` names what there is."""

import html
import re
import time
from dataclasses import dataclass
from itertools import count

from tests.bench.long_shift import TEAM_SIZE
from tests.bench.wire import Spoiled

IMPORTED_QUESTIONS_PER_PLAYER = 12
BACKUP_POLL_S = 1

_numbers = count(1)


@dataclass(frozen=True)
class Scene:
    shift: int
    ended_shift: int
    daily: int
    quest: int
    players: int


def sign_of_life(pages, _scene):
    pages.get("/healthz")


def standings(pages, scene):
    pages.get(f"/admin/standings/{scene.shift}")


def projector_key(pages, scene):
    return re.search(r"/projector/(\w+)", pages.get(f"/admin/standings/{scene.shift}"))[1]


def projector(pages, _scene, key):
    pages.get(f"/projector/{key}/scene")


def export(pages, scene):
    for extension in ("csv", "xlsx"):
        for rows in ("teams", "players", "people"):
            pages.fetch(f"/admin/standings/{scene.shift}/export.{extension}?by={rows}")
    pages.fetch(f"/admin/shifts/roster/?shift={scene.shift}")


def printing(pages, scene):
    pages.get(f"/admin/shifts/cards/?shift={scene.shift}")
    pages.get(f"/admin/diplomas/shift/{scene.shift}?who=players&for_all=y")
    for sheet in ("labels", "checklist", "answers", "routes", "envelopes"):
        pages.get(f"/admin/dozor/print/{sheet}?id={scene.quest}&qr")


def console(pages, scene):
    of_games = [f"/admin/{page}/{game}" for page in ("games", "results") for game in (scene.quest, scene.daily)]
    others = [f"/admin/shifts/{scene.shift}", "/admin/people/?search=player1", f"/admin/dozor/log/?id={scene.quest}"]
    for path in (*pages.menu(), *of_games, *others):
        pages.get(path)


def importing(pages, scene):
    """A set of questions, and the roster of a new shift."""
    numbers, batch = range(scene.players * IMPORTED_QUESTIONS_PER_PLAYER), next(_numbers)
    rows = [f"Question {n}: how much is {n} and one?,{n},{n + 1},{n + 2},2" for n in numbers]
    pages.import_questions("\n".join(["Question,Answer 1,Answer 2,Answer 3,Right answer", *rows]).encode(), len(rows))
    people = [f"new{batch}x{n},Squad {n // TEAM_SIZE}" for n in range(scene.players)]
    path, table = "/admin/shifts/import/", "\n".join(["Login,Team", *people]).encode()
    preview = pages.submit(pages.get(path), path, {}, files={"file": ("roster.csv", table)})
    saved = pages.submit(preview, f"{path}save", _hidden_fields(preview, "data-saves-preview") | {"name": "Next"})
    _require("The roster is saved", saved)


def backup(pages, _scene):
    path = "/admin/server/"
    page = pages.submit(pages.get(path), path, {})
    while "Making a backup" in page:
        time.sleep(BACKUP_POLL_S)
        page = pages.get(path)
    pages.fetch(_require(r'href="(/admin/server/backups/[^"]+)"', page)[1])


def erasure(pages, scene):
    page = pages.get(path := f"/admin/shifts/ending/?shift={scene.ended_shift}")
    _require("data is erased", pages.submit(page, path, _hidden_fields(page, "Erasing…") | {"understood": "on"}))


def _hidden_fields(page, mark):
    """Of the form that holds `mark`."""
    form = next(form for form in re.findall(r"<form\b.*?</form>", page, re.DOTALL) if mark in form)
    return {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', form)}


def _require(pattern, page):
    if not (found := re.search(pattern, page)):
        raise Spoiled(f"the page does not say {pattern}")
    return found
