"""A form that stays open while the match changes."""

from playwright.sync_api import expect

from tests.support.browser import press
from tests.tournament.cups import matches_of, open_cup


def test_a_ruling_follows_the_match_until_it_is_touched_and_then_says_what_changed(server, devices):
    first, second, third, fourth = players = server.players(4)
    game, colleague = open_cup(server.organiser, players), server.account("mod", "moderator")
    desk = devices.desktop("admin", server.printed_password("admin"))
    desk.goto("/admin/queue/")
    first.send(game, "report", match=1, winner=first.login, score=[2, 0])
    fourth.send(game, "report", match=1, winner=fourth.login, score=[1, 2])
    desk.get_by_label("Reason").fill("Видел сам")
    fourth.send(game, "report", match=1, winner=first.login, score=[2, 0])
    expect(desk.locator(".queue-card.reported").get_by_label("Reason")).to_be_focused()
    press(desk, "Another ruling")
    dialog = desk.get_by_role("dialog").first
    expect(dialog.get_by_label("Reason")).to_have_value("Видел сам")
    for player in (first, fourth):
        player.send(game, "report", match=1, winner=fourth.login, score=[1, 2])
    expect(dialog.get_by_role("radio", name=fourth.login)).to_be_checked()
    for points in dialog.get_by_role("spinbutton").all():
        points.fill("")
    press(dialog, "Confirm the result")
    expect(dialog).to_have_count(0)
    assert [matches_of(first, game)[0][key] for key in ("winner", "score")] == [fourth.login, None]

    # The queue holds no bracket, and still names what a correction voids.
    second.send(game, "report", match=2, winner=second.login)
    press(desk.locator(".queue-card", has_text=second.login), "Another ruling")
    colleague.send(game, "no_show", match=2, winner=second.login)
    colleague.send(game, "confirm", match=3, winner=second.login)
    dialog.locator("summary", has_text="Correct the result").click()
    expect(dialog.get_by_label("The opponent did not come")).to_be_checked()
    dialog.get_by_role("radio", name=third.login).check()
    dialog.get_by_label("Reason").fill("Наоборот")
    colleague.send(game, "correct", match=2, winner=second.login, score=[2, 1], reason="Сыграли")
    press(dialog, "Correct the result")
    expect(dialog.get_by_role("alert")).to_contain_text("mod changed this result while you had it open")
    press(dialog, "Correct the result")
    expect(desk.get_by_role("dialog").last).to_contain_text("Final · Match 3: player4 — player2")
    press(desk, "Void them")
    expect(dialog).to_have_count(0)
    assert [matches_of(first, game)[1][key] for key in ("winner", "walkover")] == [third.login, "no_show"]


def test_a_crowded_single_game_preselects_nobody(server, devices):
    game, phone = open_cup(server.organiser, server.players(9), format="one_game"), devices.phone("player5")
    phone.goto(f"/games/{game}")
    press(phone, "Report the result")
    dialog = phone.get_by_role("dialog")
    expect(dialog.locator("select:invalid")).to_have_value("")
    dialog.get_by_label("Who won?").select_option("player7")
    press(dialog, "Report the result")
    expect(phone.locator("#my-match")).to_contain_text("Winner: player7")
