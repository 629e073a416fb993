"""A dispute's card tells the moderator who claims what."""

from playwright.sync_api import expect


def start(server, players, **settings):
    game = server.organiser.create({"kind": "tournament", "title": "Кубок", "settings": settings})
    server.organiser.set_status(game, "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    return server.organiser.set_status(game, "ACTIVE")


def test_opposed_scores_differ_and_a_single_game_names_those_who_reported(server, devices):
    first, second, third = players = server.players(3)
    match, race = start(server, [first, second], seeding="join_order"), start(server, players, format="one_game")
    first.send(match, "report", match=1, winner=first.login, score=[2, 1])
    second.send(match, "report", match=1, winner=second.login, score=[1, 2])
    for player in (first, third):
        player.send(race, "report", match=1, winner=player.login)
    desk = devices.desktop("admin", server.printed_password("admin"))
    desk.get_by_role("link", name="Match results that wait for a decision: 2.").click()
    expect(desk.locator(".report-score")).to_have_text(["2:1", "1:2"])
    heading = desk.locator(".queue-card", has_text="Single game").locator("h2")
    expect(heading).to_be_visible()
    assert set(heading.inner_text().split(" — ")) == {"player1", "player3"}
