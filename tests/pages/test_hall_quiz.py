"""The hall quiz on a phone, by keyboard, and on the projector."""

import pytest
from playwright.sync_api import expect

from scenarios.commands import NAME_LENGTH
from scenarios.questions import ANSWER_LENGTH, COMMENT_LENGTH, MOST_ANSWERS, QUESTION_LENGTH
from tests.pages.keyboard import enter
from tests.pages.routes import projector_path
from tests.quiz.hall import attach, join_as_guest, lead, picture, silence
from tests.quiz.quizzes import BEAVER, BIRDS, LAKE, PIANO, quiz_file

pytestmark = pytest.mark.sqlite_only

PROSE = "Путешественники долго спорили о том, какое из этих животных дольше всех пробудет под водой. " * 30
# The smallest letters in the picture, and how many of its texts reach out of the frame.
MEASURE = """() => {
    const frame = document.getElementById("frame").getBoundingClientRect();
    const texts = [...document.querySelectorAll("#picture p, #picture .who")].filter((node) => node.offsetWidth);
    const isOut = ({ left, right, top, bottom }) =>
        left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > frame.bottom + 1;
    return [
        Math.min(...texts.map((node) => parseFloat(getComputedStyle(node).fontSize))),
        texts.filter((node) => isOut(node.getBoundingClientRect()) || node.scrollWidth > node.clientWidth + 1).length,
    ];
}"""


def unhurried(*questions):
    return [{"questions": [question | {"time_s": 600} for question in questions]}]


def test_a_guest_plays_every_type_by_keyboard(server, devices, look):
    host = server.organiser
    game = host.create(quiz_file([{"name": "Совы"}], unhurried(BEAVER, BIRDS, LAKE, PIANO), guests=True))
    attach(server.data, game, BEAVER["text"], "image", picture())
    host.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    phone, spectator = devices.phone(locale="ru"), devices.phone(locale="ru")
    phone.goto(f"/games/{game}/guest")
    look(phone, "quiz-guest")
    phone.keyboard.press("Tab")
    enter(phone, "#name", "Аня")
    expect(phone.locator("#side")).to_contain_text("Аня")
    look(phone, "quiz-lobby")
    spectator.goto(f"/games/{game}")

    def reveal(number, answer):
        expect(phone.locator("#given")).to_contain_text(f"Ваш ответ: {answer}")
        look(phone, f"quiz-question-{number}")
        host.send(game, "show_answer", question=number)
        expect(phone.locator("#key")).to_be_visible()
        look(phone, f"quiz-verdict-{number}")

    host.send(game, "ask", question=1)
    expect(phone.locator("#announcer")).to_contain_text(BEAVER["text"])
    expect(spectator.locator(".picture")).to_have_js_property("naturalWidth", 90)
    expect(spectator.locator("button.option").first).to_be_disabled()
    look(spectator, "quiz-spectator")
    enter(phone, "button.option-1")
    reveal(1, "Ёж")
    host.send(game, "ask", question=2)
    for selector in ("button.option-2", "button.option-0", "#send"):
        enter(phone, selector)
    reveal(2, "Страус; Пингвин")
    host.send(game, "ask", question=3)
    enter(phone, "#typed", "<b>Байкал</b>")
    reveal(3, "<b>Байкал</b>")
    host.send(game, "ask", question=4)
    enter(phone, "#typed", "88,5 клавиш")
    expect(phone.locator("#error")).to_contain_text("Напишите число цифрами")
    expect(phone.locator("#typed")).to_have_value("88,5 клавиш")
    phone.fill("#typed", "1 088,5")
    enter(phone, "#minus")
    enter(phone, "#typed")
    reveal(4, "−1088,5")
    host.set_status(game, "FINISHED")
    enter(phone, "#sheet summary")
    expect(phone.locator("#sheet-lines li")).to_have_count(4)
    look(phone, "quiz-end")


def test_a_second_or_a_late_answer_shows_why_it_was_refused_and_a_removed_guest_is_told(server, devices, newcomers):
    host, (captain, mate) = server.organiser, newcomers(2)
    teams = [{"name": "Ёжики", "players": [captain.login, mate.login]}]
    game = host.launch(quiz_file(teams, unhurried(BEAVER), scoring="speed", guests=True))
    phone, guest = devices.phone(captain.login), join_as_guest(devices.phone(), f"/games/{game}/guest", "Аня")
    phone.goto(f"/games/{game}")
    host.send(game, "ask", question=1)
    for page in (phone, guest):
        expect(page.locator("button.option-0")).to_be_enabled()
        page.context.set_offline(True)
        page.click("button.option-0")
    mate.send(game, "answer", question=1, answer=1)
    host.send(game, "close", question=1)
    for page, reason in ((phone, "only the first one counts"), (guest, "had closed, so this answer was not counted")):
        page.context.set_offline(False)
        expect(page.locator("#error")).to_contain_text(reason)
    expect(phone.locator("button.option-1")).to_have_attribute("aria-pressed", "true")

    host.send(game, "remove_guest", team="Аня")
    expect(guest.locator("#messages")).to_contain_text("You were removed from this quiz.")
    guest.goto(f"/games/{game}/guest")
    expect(guest.locator("#given")).to_have_text("You are watching.")
    expect(guest.locator("#joining")).to_be_hidden()


def test_only_a_signed_in_host_leads_from_the_projector_and_its_sound_plays_on(server, devices, newcomers):
    (player,) = newcomers(1)
    game = server.organiser.create(quiz_file([{"name": "Ёжики", "players": [player.login]}], unhurried(LAKE)))
    attach(server.data, game, LAKE["text"], "sound", silence())
    server.organiser.set_status(game, "WAITING_ACTIVE", "ACTIVE")
    laptop, stranger = devices.desktop("admin", server.printed_password("admin")), devices.desktop(player.login)
    link, heard = projector_path(laptop, game), []
    laptop.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    for page in (stranger, laptop):
        page.goto(link)
    expect(laptop.locator("#next")).to_be_visible()
    stranger.keyboard.press("Space")
    expect(stranger.locator("#prompter")).to_contain_text("sign in as the organiser")
    assert server.anonymous.view(game)["public"]["phase"] == "lobby"

    lead(server, game, laptop, "reading")
    expect(laptop.locator("audio.playing")).to_have_count(1)
    sound = laptop.locator("audio").element_handle()
    lead(server, game, laptop, "open", "ArrowRight")
    player.send(game, "answer", question=1, text="Бойкал")
    expect(laptop.locator("#answered")).to_have_text("1 / 1")
    assert sound.evaluate("sound => sound.isConnected && !sound.paused")
    lead(server, game, laptop, "closed", "PageDown")
    expect(laptop.locator("audio.playing")).to_have_count(0)
    assert heard
    assert not any(secret in str(heard) for secret in ("Байкал", "Бойкал"))
    lead(server, game, laptop, "answer")
    assert "unjudged_answers" in str(heard)

    laptop.mouse.move(9, 9)
    laptop.click("#sound")
    laptop.reload()
    expect(laptop.locator("#sound")).to_have_text("Sound is off")


@pytest.mark.parametrize("height", [720, 1080])
def test_the_longest_question_and_thirty_long_names_fit_the_projector(server, devices, height):
    answers = [{"text": f"{n} {PROSE}"[:ANSWER_LENGTH], "correct": not n} for n in range(MOST_ANSWERS)]
    longest = {"text": PROSE[:QUESTION_LENGTH], "answers": answers, "comment": PROSE[:COMMENT_LENGTH]}
    unbroken = {"text": "Ы" * 300, "answers": [each | {"text": "Достопримечательности"} for each in answers[:3]]}
    for number, answer in enumerate(unbroken["answers"]):
        answer["text"] += str(number)
    teams = [{"name": f"Неуловимые мстители из пятого корпуса {n}"} for n in range(30)]
    rounds = [unhurried(longest, unbroken)[0] | {"title": PROSE[:NAME_LENGTH]}]
    game = server.organiser.launch(quiz_file(teams, rounds, table="question"))
    screen = devices.desktop(viewport={"width": height * 16 // 9, "height": height}, reduced_motion="reduce")
    screen.goto(f"/games/{game}/projector")
    least_of_height = {"lobby": 1 / 60, "reading": 1 / 65, "open": 1 / 65, "closed": 1 / 65, "answer": 1 / 65}
    while (shown := server.anonymous.view(game)["public"])["phase"] != "podium":
        expect(screen.locator("body")).to_have_attribute("data-phase", shown["phase"])
        smallest, spilt = screen.evaluate(MEASURE)
        assert (spilt, smallest >= height * least_of_height.get(shown["phase"], 1 / 45)) == (0, True), (
            shown["phase"],
            smallest,
        )
        server.organiser.send(game, "next", step=shown["step"])
