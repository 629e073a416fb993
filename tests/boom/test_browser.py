import pytest
from playwright.sync_api import expect

from runtime.question_bank.built_in import FOLDER
from tests.boom.quizzes import quiz_file
from tests.support.browser import first_load_bytes, fits_the_screen

ANIMALS = dict(line.split(" | ")[:2] for line in (FOLDER / "animals.en.txt").read_text("utf-8").splitlines()[1:])
COUNT_SOUNDS = """
    window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...when) { window.sounds++; start.apply(this, when); };
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_table(page, device, players):
    page.get_by_role("link", name="Open a table").click()
    page.select_option("#question_set", label=f"Animals · {len(ANIMALS)} questions")
    page.get_by_label(device).check()
    page.select_option("#seats", str(players))


def answer(page, word):
    """Presses the answer that begins with `word`, as slowly as a person would."""
    page.locator("#answers button:enabled", has_text=word).click(delay=450)


def test_a_table_on_one_device_from_the_home_page_to_the_explosion(server, devices):
    server.account("ann")
    phone = devices.phone("ann")
    phone.add_init_script(COUNT_SOUNDS)
    open_table(phone, "All on this device", 2)
    expect(phone.locator("#names input:visible")).to_have_count(2)
    phone.get_by_label("Player 2").fill("<b>Боря</b>")
    button(phone, "Open a table").click()

    expect(button(phone, "Start the game")).to_be_visible()
    expect(button(phone, "End the game")).to_be_hidden()
    button(phone, "Start the game").click()
    expect(phone.locator("#turn")).to_have_text("Get ready, ann")
    expect(button(phone, "Start the game")).to_be_hidden()
    expect(phone.locator("#question")).to_be_visible()
    assert phone.evaluate("sounds") > 0
    assert fits_the_screen(phone)

    button(phone, "Sound is on").click()
    sounds = phone.evaluate("sounds")
    is_million = phone.get_attribute("#arena", "data-special") == "million"
    button(phone, ANIMALS[phone.text_content("#question-text")]).click()
    expect(phone.locator("#last")).to_contain_text("ann: right! +5 s")
    if not is_million:
        expect(phone.locator("#turn")).to_have_text("<b>Боря</b> answers")
        expect(phone.locator("#score")).to_have_text("1 of 19")
        button(phone, "End the game").click()
        phone.locator("dialog").get_by_role("button", name="End the game").click()
    expect(phone.locator("#ending-title")).to_have_text("Victory!" if is_million else "Boom!")
    expect(button(phone, "End the game")).to_be_hidden()
    assert phone.evaluate("sounds") == sounds

    button(phone, "Start the game").click(delay=800)
    expect(phone.locator("#score")).to_have_text("0 of 19")
    expect(phone.locator("#last")).to_be_hidden()


def test_two_phones_play_through_penalties_to_a_victory(server, devices):
    ann, _ = server.account("ann"), server.account("bob")
    path = f"/games/{ann.create(quiz_file(seats=2, target=2, penalty_s=60))}"
    host, guest = devices.phone("ann"), devices.phone("bob")
    for phone in (host, guest):
        phone.goto(path)
        expect(phone.locator("#invitation .qr")).to_be_visible()
        button(phone, "Take a seat").click()
        expect(button(phone, "Give up my seat")).to_be_visible()
    expect(button(guest, "Start the game")).to_be_hidden()
    button(host, "Start the game").click()

    expect(guest.locator("#turn")).to_have_text("ann answers")
    expect(guest.locator("#answers button:disabled")).to_have_count(3)
    question = host.text_content("#question-text")
    for _ in range(3):
        host.reload()
        expect(host.locator("#question-text")).to_have_text(question)
    expect(host.locator("#timer")).to_contain_text("01:")
    answer(host, "yes")
    answer(guest, "yes")
    expect(guest.locator("#special-name")).to_have_text("Penalties")
    answer(host, "never")
    for phone, title in ((host, "The winner"), (guest, "Victory!")):
        expect(phone.locator("#ending-title")).to_have_text(title)
        expect(phone.locator("#winners")).to_have_text("bob")
        expect(phone.locator("#last")).to_contain_text("Right answer: yes")


def test_a_host_opens_a_table_for_phones_and_is_seated_at_it(server, devices):
    server.account("ann")
    phone = devices.phone("ann")
    open_table(phone, "Each on their own phone", 3)
    expect(phone.locator("#names")).to_be_hidden()
    button(phone, "Open a table").click()
    expect(phone.locator("#players li")).to_have_text(["ann02:00", "Free seat", "Free seat"])
    button(phone, "Close the table").click()
    expect(phone.get_by_role("link", name="Open a table")).to_be_visible()


def test_a_double_tap_answers_only_one_question(server, devices):
    ann = server.account("ann")
    game = ann.set_status(ann.create(quiz_file(names=["Аня"])), "ACTIVE")
    phone = devices.phone("ann")
    phone.goto(f"/games/{game}")
    expect(phone.locator("#question")).to_be_visible()
    phone.evaluate(
        """() => {
            const answers = document.getElementById("answers");
            const tap = () => answers.firstElementChild.click();
            new MutationObserver(() => setTimeout(tap)).observe(answers, { childList: true });
            tap();
        }"""
    )
    expect(phone.locator("#last")).to_be_visible()
    phone.wait_for_timeout(600)
    assert ann.view(game)["public"]["question"]["id"] == 2


def test_an_organiser_imports_a_set_extends_it_and_schedules_a_quiz(server, devices):
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto("/admin/boom/import/")
    rows = (f"Tag {number}?\t<p>\t<b>\t<p>" for number in range(29))
    console.fill("#text", "\n".join(["Question\tA\tB\tAnswer", *rows]))
    button(console, "Show a preview").click()
    expect(console.locator(".preview .success").first).to_contain_text("<p>")
    button(console, "Save 29 questions").click()
    expect(console.locator("main")).to_contain_text("It cannot be played yet.")

    button(console, "Add a question").click()
    added = console.locator("details[open]")
    added.get_by_label("Question", exact=True).fill("The last one?")
    for kind, is_shown in (("number", True), ("choice", False)):
        added.get_by_label("Question type").select_option(kind)
        expect(added.get_by_label("The right number")).to_be_visible(visible=is_shown)
    for number in (1, 2):
        added.get_by_label(f"Answer {number}", exact=True).fill(f"Option {number}")
    added.get_by_label("Answer 2 is right").check()
    button(console, "Save").click()
    expect(console.locator("main")).to_contain_text("Playable: 30 questions.")

    console.get_by_role("link", name="New Tik-Tak-Boom game").click()
    console.fill("#title", "Final")
    console.fill("#settings-names", "Аня\nБоря")
    for step in ("Save", "Announce", "Start"):
        button(console, step).click()
    expect(console.locator("#situation")).to_contain_text("?")
    expect(console.locator("#players .current")).to_contain_text("Аня")


@pytest.mark.demo
def test_every_page_is_light_and_fits_a_phone(server, devices):
    (quiz,) = server.anonymous.ok("GET", "games?kind=boom")["games"]
    phone = devices.phone("demo3", server.printed_password("demo3"), locale="ru")
    for path in ("/boom/new", "/boom/rules", f"/games/{quiz['game']}"):
        assert first_load_bytes(phone, path) < 60_000
        assert fits_the_screen(phone)
    expect(phone.locator("#players li")).to_contain_text(["Свободное место"])


def test_the_hosts_questions_guard_the_table_that_they_were_asked_about(server, devices):
    ann, bob = server.account("ann"), server.account("bob")
    game = ann.create(quiz_file())
    bob.send(game, "join")
    phone = devices.phone("ann")
    phone.goto(f"/games/{game}")
    button(phone, "Close the table").click()
    button(phone, "Keep it").click()

    ann.set_status(game, "ACTIVE")
    ann.send(game, "end")
    expect(phone.locator("#ending")).to_be_visible()
    button(phone, "Start the game").click(delay=800)
    ann.send(game, "set_status", status="WAITING_ACTIVE", reset=True)
    ann.set_status(game, "ACTIVE")
    expect(phone.locator("#question")).to_be_visible()
    question = ann.view(game)["public"]["question"]
    button(phone.locator("dialog"), "Start the game").click()
    expect(phone.locator("#refusal")).to_contain_text("nothing was done")
    assert ann.view(game)["public"]["question"] == question
