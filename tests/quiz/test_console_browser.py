"""The editor, the host's button, judging and the paper grid, in Chromium."""

from playwright.sync_api import expect

from tests.quiz.quizzes import BEAVER, FOXES, HEDGEHOGS, LAKE, OWLS, PIANO, quiz_file
from tests.support.browser import fits_the_screen, follow, press
from tests.support.server import eventually

STEP_MS = 600  # longer than a double press


def scores(host, game):
    return {line["team"]: line["score"] for line in host.view(game)["public"]["standings"]}


def test_a_quiz_is_made_from_a_preset_and_its_questions_are_typed_with_no_mouse(server, devices):
    host = server.account("boss", "organiser")
    page = devices.desktop("boss")
    for name in "12":
        page.goto("/admin/teams/new/")
        page.get_by_label("Team name").fill(name)
        press(page, "Save")
    page.goto("/admin/quiz/new/")
    page.get_by_label("Title").fill("Evening")
    page.get_by_label("A pub quiz").check()
    expect(page.get_by_label("All the teams")).to_be_checked()
    expect(page.get_by_label("Guests may join")).not_to_be_checked()
    press(page, "Save")
    game = int(page.url.rpartition("/")[2])

    follow(page, "Add a question")
    page.get_by_label("Question type").select_option("choice")
    page.get_by_label("Points", exact=True).fill("3")
    page.focus("#text")
    for number, (text, keys) in enumerate([("2 + 2?", ["ArrowDown"]), ("1 + 2?", ["Space"])], start=1):
        expect(page.get_by_role("heading", name=f"Question {number}")).to_be_visible()
        page.wait_for_load_state()
        expect(page.locator("#text")).to_be_focused()
        page.keyboard.type(f"{text}\n3\n4\n\n")
        for key in [*keys, "Enter"]:
            page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Question 3")).to_be_visible()

    staff = host.view(host.set_status(game, "WAITING_ACTIVE"))["staff"]
    assert [(line["text"], line["key"]) for line in staff["questions"]] == [("2 + 2?", "4"), ("1 + 2?", "3")]
    assert (staff["upcoming"]["points"], staff["upcoming"]["time_s"]) == (3, 45)
    assert [side["team"] for side in staff["sides"]] == ["1", "2"]


def test_the_host_leads_by_one_button_and_a_double_press_is_one_step(server, devices):
    host, (player,) = server.account("boss", "organiser"), server.players(1)
    game = host.set_status(host.create(quiz_file(rounds=[{"questions": [LAKE]}], guests=True)), "WAITING_ACTIVE")
    server.anonymous.ok("POST", f"games/{game}/guests", {"name": "Rude"})
    page = devices.phone("boss")
    page.goto(f"/admin/games/{game}")
    follow(page, "Host the quiz")
    button = page.locator("#next")
    expect(button).to_have_text("Start")
    place = button.bounding_box()

    press(page, "Guests")
    page.get_by_label("Name").fill("Kind")
    press(page, "Rename")
    press(page, "Remove “Kind”")
    press(page, "Remove")
    expect(page.locator("#script")).to_contain_text("In the game: 2")
    press(page, "Done")

    def go_on(key, then):
        page.wait_for_timeout(STEP_MS)
        page.keyboard.press(key)
        page.keyboard.press(key)
        expect(button).to_contain_text(then)

    go_on("PageDown", "Show question 1")
    go_on("ArrowRight", "Start the clock")
    expect(page.locator("#script")).to_contain_text("Байкал")
    go_on("Space", "Close the question now")
    expect(page.locator("#silent")).to_have_text(f"No answer from: {HEDGEHOGS}")
    player.send(game, "answer", question=1, text="Бойкал")
    expect(page.locator("#answered")).to_have_text("Answered: 1 of 2")  # as the projector counts
    expect(page.locator("#on-paper")).to_have_text("With no phone: 1")
    press(page, "Pause")
    expect(button).to_contain_text("Resume")
    go_on("Space", "Close the question now")
    go_on("Space", "Not judged, and so wrong: 1")
    press(page, "Accept “Бойкал”")
    expect(button).to_have_text("Show the answer to question 1")
    go_on("Space", "Finish and show the winners")
    expect(button).to_contain_text("No slips ticked for question 1")
    assert (button.bounding_box(), fits_the_screen(page)) == (place, True)
    go_on("Space", "The hall quiz is over")
    assert scores(host, game) == {HEDGEHOGS: 2, OWLS: 0}


def test_new_answers_move_no_button_of_a_judge_and_an_appeal_changes_the_score(server, devices):
    host, players = server.account("boss", "organiser"), server.players(3)
    server.account("helper", "moderator")
    game = host.set_status(host.create(quiz_file([], [{"questions": [LAKE, PIANO]}])), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    host.send(host.set_status(game, "ACTIVE"), "ask", question=1)
    players[0].send(game, "answer", question=1, text="<b>Каспий</b>")
    page = devices.phone("helper")
    page.goto(f"/admin/quiz/live/judging/?id={game}")
    reject = page.get_by_role("button", name="Reject “<b>Каспий</b>”")
    place = reject.bounding_box()

    for player, text in zip(players[1:], ("Бойкал", "бойкал"), strict=True):
        player.send(game, "answer", question=1, text=text)
    expect(page.locator(".group.near .place")).to_have_text("2")
    reject.click()
    expect(reject).to_have_attribute("aria-pressed", "true")
    assert reject.bounding_box() == place
    assert "player" not in page.locator("main").inner_text().lower()

    host.set_status(game, "FINISHED")
    follow(page, "Table")
    page.get_by_role("link", name="1", exact=True).click()
    expect(page.locator(".group").first).to_contain_text("Бойкал")
    press(page, "Accept “Бойкал”")
    eventually(lambda: scores(host, game) == {"player1": 0, "player2": 2, "player3": 2})


def test_slips_are_ticked_by_tap_and_keyboard_also_while_the_server_is_away(server, devices):
    host = server.account("boss", "organiser")
    teams = [{"name": name} for name in (HEDGEHOGS, OWLS, FOXES)]
    game = host.launch(quiz_file(teams, [{"questions": [LAKE, PIANO]}]))
    host.send(game, "ask", question=1)
    host.send(game, "show_answer", question=1)
    page = devices.desktop("boss")
    page.goto(f"/admin/quiz/live/paper/?id={game}")
    page.locator("[data-spot='0:1']").click()
    page.keyboard.type("\n01")
    expect(page.locator("td.sum")).to_have_text(["2", "0", "2"])

    page.keyboard.type("90\n")
    expect(page.locator("#refusal")).to_have_text("Question 2 has not been asked yet.")
    host.send(game, "ask", question=2)
    expect(page.locator("td.idle")).to_have_count(0)
    page.locator("[data-spot='0:2']").click()
    page.keyboard.type("90\n87,5\nmany\n")
    expect(page.locator("td.refused")).to_contain_text("Type a number")
    expect(page.locator("td.draft")).to_have_count(0)
    host.send(game, "show_answer", question=2)
    expect(page.locator("td.sum")).to_have_text(["2", "1", "2"])

    server.kill()
    page.locator("[data-spot='0:1']").click()
    expect(page.locator("[data-spot='0:1']")).to_contain_text("Waits for the link")
    server.start()
    expect(page.locator("td.sum")).to_have_text(["0", "1", "2"])


def test_staff_see_a_shown_question_whole_and_the_host_corrects_its_key(server, devices):
    host, (player,) = server.account("boss", "organiser"), server.players(1)
    wordy = BEAVER | {"text": "Кто строит плотины? " * 10 + "Назовите его."}
    game = host.launch(quiz_file(rounds=[{"questions": [wordy, PIANO]}, {"questions": [LAKE]}], reveal="round"))
    for number, given in ((1, {"answer": 1}), (2, {"value": 80})):
        host.send(game, "ask", question=number)
        player.send(game, "answer", question=number, **given)
        host.send(game, "close", question=number)
    page = devices.phone("boss")
    page.goto(f"/admin/quiz/live/?id={game}")
    expect(page.locator("#upcoming")).to_contain_text("Next: the answer to question 1")
    expect(page.locator("#upcoming")).to_contain_text(BEAVER["comment"])
    follow(page, "Slips")
    page.locator("[data-spot='1:1']").click()
    expect(page.locator("#key")).to_have_text("Question 1: А — Бобр")

    host.send(game, "show_answer", question=1)
    page.goto(f"/admin/quiz/live/judging/?id={game}&question=1")
    expect(page.locator("#script")).to_contain_text("Назовите его.")
    page.get_by_text("Change the right answer").click()
    page.get_by_label("Ёж").check()
    press(page, "Save and recount")
    expect(page.locator("#script .right")).to_contain_text("Ёж")
    assert scores(host, game)[HEDGEHOGS] == 1


def test_the_host_is_warned_of_unticked_slips_when_teams_with_accounts_play_on_paper(server, devices):
    host, _ = server.account("boss", "organiser"), server.players(1)
    game = host.launch(quiz_file([{"name": HEDGEHOGS, "players": ["player1"]}], [{"questions": [LAKE]}]))
    host.send(game, "ask", question=1)
    host.send(game, "show_answer", question=1)
    page = devices.phone("boss")
    page.goto(f"/admin/quiz/live/?id={game}")
    expect(page.locator("#next")).to_contain_text("No slips ticked for question 1")
