"""Takes the guide's pictures from the demo, in each language."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from runtime.i18n import LANGUAGES, catalogue
from runtime.web.assets import STATIC
from tests.support import browser
from tests.support.server import Server

QUEST, STATION_RACE, HALL_QUIZ = 1, 2, 3
WIDEST_PX = 1000
PRINTED_ADDRESS = "http://192.168.0.10:8000"  # only shown, in place of this machine's
ROSTERS = {
    "ru": "Имя;Отряд\nБаба Яга;Ёжики\nИван Царевич;Совы",
    "uk": "Ім'я;Загін\nІвасик Телесик;Їжачки\nКирило Кожум'яка;Сови",
    "en": "Name;Team\nRobin Hood;Hedgehogs\nPeter Pan;Owls",
}


class Camera:
    def __init__(self, server, devices, language):
        self.server, self.language = server, language
        self.page = devices.desktop("admin", server.printed_password("admin"), locale=language)

    def press(self, label):
        browser.press(self.page, catalogue(self.language).gettext(label))

    def take(self, name, selector=None, height=None):
        # Or she may scan the picture's code instead of her own.
        self.page.locator(".qr").evaluate_all("codes => codes.forEach(code => code.style.filter = 'blur(3px)')")
        self.page.wait_for_timeout(800)
        image = Image.open(BytesIO((self.page.locator(selector).first if selector else self.page).screenshot()))
        image = image.crop((0, 0, image.width, height or image.height))
        image.thumbnail((WIDEST_PX, WIDEST_PX), Image.Resampling.LANCZOS)
        image.save(STATIC / "guide" / f"{name}.{self.language}.webp", quality=75, method=6)


def overview(camera):
    camera.page.goto("/admin/")
    camera.take("overview", height=545)


def cards(camera):
    camera.page.goto("/admin/shifts/import/")
    camera.page.fill("textarea", ROSTERS[camera.language])
    camera.press("Show a preview")
    camera.page.fill("[name=name]", "2027")
    camera.press("Save the roster")
    camera.page.wait_for_url("**/admin/shifts/1")
    camera.page.goto("/admin/shifts/cards/?shift=1")
    camera.take("cards", ".paper", height=390)


def board(camera):
    server = camera.server
    server.organiser.set_status(QUEST, "ACTIVE")
    ahead, lost = (server.sign_in(login, server.printed_password(login)) for login in ("demo1", "demo3"))
    for player in (ahead, lost):
        server.socket(player).watch(QUEST)
    point = ahead.view(QUEST)["me"]["point"]
    ahead.send(QUEST, "arrive", point=point)
    ahead.send(QUEST, "enter_code", point=point, code="7")
    lost.send(QUEST, "call_for_help")
    camera.page.goto(f"/admin/games/{QUEST}")
    camera.take("dozor-board", "main", height=465)


def reveal(camera):
    camera.server.organiser.send(QUEST, "freeze")
    camera.server.organiser.set_status(QUEST, "FINISHED")
    camera.page.goto(f"/admin/games/{QUEST}")
    camera.take("reveal", "#projector")


def forms(camera):
    camera.page.goto("/admin/judged/new/")
    camera.take("judged-form", "main", height=715)
    camera.page.goto("/admin/quiz/new/")
    camera.take("quiz-form", "main form", height=285)


def marks(camera):
    organiser = camera.server.organiser
    organiser.set_status(STATION_RACE, "ACTIVE")
    sides = organiser.view(STATION_RACE)["public"]["sides"]
    for side, values in zip(sides, ([7, 8], [10, 5], [8, 10, 6], [9, 7, 9]), strict=True):
        for station, value in enumerate(values, start=1):
            organiser.send(STATION_RACE, "mark", station=station, team=side["team"], value=value)
    camera.page.goto(f"/admin/games/{STATION_RACE}")
    camera.take("judged-grid", ".card:has(table)")


def diplomas(camera):
    camera.server.organiser.set_status(STATION_RACE, "FINISHED")
    camera.page.goto(f"/admin/games/{STATION_RACE}")
    browser.follow(camera.page, catalogue(camera.language).gettext("Diplomas"))
    camera.take("diplomas", height=660)


def host(camera):
    organiser = camera.server.organiser
    organiser.set_status(HALL_QUIZ, "ACTIVE")
    organiser.send(HALL_QUIZ, "autoplay", on=False)
    organiser.send(HALL_QUIZ, "ask", question=1)
    camera.page.goto(f"/admin/quiz/live/?id={HALL_QUIZ}")
    camera.take("quiz-host")


def take_all(chromium):
    (STATIC / "guide").mkdir(exist_ok=True)
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder), "--demo", SMENA_LANGUAGE=language, SMENA_PUBLIC_URL=PRINTED_ADDRESS)
            devices = browser.Devices(chromium, server)
            try:
                camera = Camera(server, devices, language)
                for scene in (overview, cards, board, reveal, forms, marks, diplomas, host):
                    scene(camera)
            finally:
                devices.close()
                server.close()
