"""A cup in mid-play: results confirmed, a match for the demo's players to report, and a dispute for staff."""

from io import BytesIO

from flask_babel import gettext
from PIL import Image, ImageDraw, ImageFont

from console.demo_bots import let_move, stand_ins
from models import Account
from runtime.services import services
from scenarios.commands import SetStatus
from scenarios.state import SERVER, Actor, Role, Status
from scenarios.tournament.commands import Confirm, ReportWithScreenshot

FIELD = 8


def add_demo(players: list[Account]) -> None:
    smena = services()
    # Seeds 1 to 4 go to the demo's own players, so that whoever tries one of them has something to do.
    seeds = list(players[:FIELD])
    extras = (gettext("Topspin"), gettext("Backhand"), gettext("Smash"), gettext("Net-cord"))
    seeds += stand_ins(extras[: FIELD - len(seeds)])
    file = {
        "kind": "tournament",
        "title": gettext("Table tennis cup (demo)"),
        "description": gettext("Play at the tables by the canteen, then report the result here."),
        "settings": {"seeding": "join_order", "third_place": True, "best_of": 3, "max_entrants": FIELD},
    }
    game = smena.games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)
    let_move(game, seeds)
    smena.engine.execute(game, SERVER, SetStatus(status=Status.ACTIVE))

    # The first round is 1–8, 4–5, 2–7 and 3–6.
    for match, seed, score in ((1, 1, [2, 0]), (2, 4, [2, 1]), (3, 2, [2, 0])):
        smena.engine.execute(game, SERVER, Confirm(match=match, winner=seeds[seed - 1].login, score=score))
    for account, score in ((seeds[2], [2, 1]), (seeds[5], [1, 2])):
        picture = smena.media.add_image(game, _scoreboard(score))
        report = ReportWithScreenshot(match=4, winner=account.login, score=score, screenshot=picture)
        smena.engine.execute(game, Actor(account.id, Role.PLAYER), report)


def _scoreboard(score: list[int]) -> BytesIO:
    image = Image.new("RGB", (640, 360), "#12352b")
    text = " : ".join(map(str, score))
    ImageDraw.Draw(image).text((320, 180), text, "white", ImageFont.load_default(160), anchor="mm")
    content = BytesIO()
    image.save(content, "PNG")
    content.seek(0)
    return content
