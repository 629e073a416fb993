"""A whole quiz: a host, a projector, two phones of one team, a guest and a team on paper."""

import pytest
from playwright.sync_api import expect

from tests.pages.routes import projector_path
from tests.quiz.hall import attach, join_as_guest, lead, picture
from tests.quiz.quizzes import BEAVER, BIRDS, HEDGEHOGS, LAKE, OWLS, PIANO, quiz_file
from tests.support.browser import press

pytestmark = pytest.mark.sqlite_only

TEAMS = [{"name": HEDGEHOGS, "players": ["player1", "player2"]}, {"name": OWLS}]
# Long enough that no clock runs out on a slow machine.
ROUNDS = [
    {"title": title, "questions": [question | {"time_s": 600} for question in questions]}
    for title, questions in (("Разминка", (BEAVER, LAKE)), ("Финал", (PIANO, BIRDS)))
]


def option(phone, text):
    return phone.get_by_role("button", name=text)


def send_typed(phone, text):
    phone.fill("#typed", text)
    phone.click("#send")
    expect(phone.locator("#given")).to_contain_text(f"Your answer: {text}")


def write_slip(grid, question, text):
    grid.locator("tr", has_text=OWLS).locator(f"td[data-spot$=':{question}']").click()
    if text:
        grid.keyboard.type(text)
        grid.keyboard.press("Enter")


def test_an_evening_with_a_kill_in_mid_question_and_an_appeal_after_the_finish(server, devices):
    server.players(2)
    game = server.organiser.launch(quiz_file(TEAMS, ROUNDS, guests=True))
    host = devices.desktop("admin", server.printed_password("admin"))
    screen, desk = devices.desktop(), host.context.new_page()
    screen.goto(projector_path(host, game))
    host.goto(f"/admin/quiz/live/?id={game}")
    desk.goto(f"/admin/quiz/live/paper/?id={game}")
    captain, mate = devices.phone("player1"), devices.phone("player2")
    for phone in (captain, mate):
        phone.goto(f"/games/{game}")
    link = screen.evaluate("JSON.parse(document.getElementById('scene').textContent).join.url")
    guest = join_as_guest(devices.phone(), link, "Аня")
    expect(screen.locator(".arrivals li")).to_have_text([HEDGEHOGS, OWLS, "Аня"])

    def go(*phases):
        for phase in phases:
            lead(server, game, host, phase)

    # Either phone of a team changes its one answer.
    go("round")
    expect(screen.locator(".round-title")).to_have_text("Разминка")
    go("reading")
    expect(option(captain, "Бобр")).to_be_disabled()
    go("open")
    option(captain, "Ёж").click()
    expect(option(mate, "Ёж")).to_have_attribute("aria-pressed", "true")
    option(mate, "Бобр").click()
    expect(option(captain, "Бобр")).to_have_attribute("aria-pressed", "true")
    option(guest, "Бобр").click()
    expect(screen.locator("#answered")).to_have_text("2 / 3")
    go("closed")
    write_slip(desk, 1, None)
    expect(screen.locator("#answered")).to_have_text("3 / 3")
    go("answer")
    expect(screen.locator(".poll .right")).to_contain_text("Бобр")
    expect(screen.locator("#summary")).to_have_text("Answered right: 3")
    expect(mate.locator("#news")).to_contain_text("That is right!")

    # The server dies with one answer in, one being typed, and one sent into the void.
    go("reading", "open")
    send_typed(captain, "Бойкал")
    mate.fill("#typed", "Танга")
    before = server.organiser.view(game)
    server.kill()
    expect(screen.locator("#offline")).to_be_visible()
    guest.fill("#typed", "байкал")
    guest.click("#send")
    expect(guest.locator("#given")).to_have_text("Sending: байкал")
    server.start()
    expect(guest.locator("#given")).to_contain_text("Your answer: байкал")
    expect(screen.locator("#answered")).to_have_text("2 / 3")
    expect(screen.locator("#offline")).to_be_hidden()
    after = server.organiser.view(game)
    assert after["public"]["deadline"] - before["public"]["deadline"] >= after["staff"]["outage"]["lost_ms"] > 0
    mate.reload()
    expect(mate.locator("#typed")).to_have_value("Танга")
    expect(mate.locator("#given")).to_contain_text("Your answer: Бойкал")
    for page in (host, desk):
        expect(page.locator("#offline")).to_be_hidden()
    go("closed", "answer")
    expect(screen.locator("#key")).to_have_text("Байкал")
    expect(screen.locator("body")).not_to_contain_text("Бойкал")
    expect(captain.locator("#news")).to_contain_text("Not this time")
    go("table")
    expect(screen.locator(".race .who")).to_have_text(["Аня", HEDGEHOGS, OWLS])
    expect(screen.locator(".race .score")).to_have_text(["3", "1", "1"])

    # The slip's number competes with the phones'.
    go("round", "reading", "open")
    send_typed(mate, "90")
    send_typed(guest, "100")
    go("closed")
    press(desk, "Quiz round 2")
    write_slip(desk, 3, "86")
    expect(screen.locator("#answered")).to_have_text("3 / 3")
    go("answer")
    expect(screen.locator(".number-line .right")).to_have_text(["86", "90"])

    go("reading", "open")
    for text in ("Страус", "Пингвин"):
        option(captain, text).click()
    captain.click("#send")
    expect(mate.locator(".option[aria-pressed=true] span:last-child")).to_have_text(["Страус", "Пингвин"])
    option(guest, "Стриж").click()
    guest.click("#send")
    expect(screen.locator("#answered")).to_have_text("2 / 3")
    go("closed", "answer")
    server.organiser.send(game, "judge", question=2, text="Бойкал", right=False)
    go("podium")

    # Ёжики 1 + 0 + 1 + 1 and Аня 1 + 2 + 0 + 0 are level, so the last round decides. Совы have 1 + 0 + 1 + 0.
    expect(screen.locator(".podium .who")).to_have_text([HEDGEHOGS, "Аня", OWLS])
    expect(screen.locator(".podium .score")).to_have_text(["3", "3", "2"])
    expect(guest.locator("#news")).to_contain_text("Place 2")
    host.goto(f"/admin/quiz/live/judging/?id={game}")
    host.locator("#keys button").nth(1).click()
    press(host, "Accept “Бойкал”")
    expect(screen.locator(".podium .score")).to_have_text(["5", "3", "2"])
    expect(captain.locator("#news")).to_contain_text("Your score: 5")
    assert server.sign_in("player2").ok("GET", "me/history")["games"][0]["score"] == 5


def test_the_screens_say_what_is_unsent_or_withdrawn_and_recall_the_picture(server, devices):
    host, _ = server.account("boss", "organiser"), server.players(2)
    trees = [{"text": "Можжевельник", "correct": True}, {"text": "Ель", "correct": False}]
    questions = [BIRDS | {"time_s": 600}, BEAVER | {"answers": trees, "time_s": 600}]
    game = host.create(quiz_file(TEAMS, [{"questions": questions}]))
    name = attach(server.data, game, BEAVER["text"], "image", picture())
    host.send(host.set_status(game, "WAITING_ACTIVE", "ACTIVE"), "ask", question=1)
    phone, screen = devices.phone("player1"), devices.desktop()
    phone.goto(f"/games/{game}")
    screen.goto(f"/games/{game}/projector")
    expect(screen.locator("#question")).to_be_visible()
    expect(screen.locator("#answered")).to_be_hidden()

    option(phone, "Страус").click()
    expect(phone.locator("#given")).to_contain_text("Not sent yet")
    host.send(game, "withdraw", question=1)
    expect(phone.locator("#given")).to_contain_text("This question is withdrawn")
    expect(screen.locator("#where")).to_contain_text("Question withdrawn")

    host.send(game, "ask", question=2)
    long_word, short_word = (phone.get_by_text(each["text"], exact=True).bounding_box() for each in trees)
    assert long_word["height"] == short_word["height"]
    host.send(game, "mark_paper", question=2, team=OWLS, right=True)
    host.send(game, "show_answer", question=2)
    expect(screen.locator(f".revealing img[src$='{name}']")).to_be_visible()
    expect(screen.locator("#summary")).to_have_text("Answered right: 1")
    expect(screen.locator(".votes")).to_have_text(["", ""])
