"""A message to one team of a cup."""

from playwright.sync_api import expect

from scenarios.state import Role
from scenarios.tournament.views import ENTRANTS_SHOWN
from tests.support.browser import fits_the_screen, press
from tests.tournament.cups import cup_file


def team_cup(author, captains, names):
    game = author.set_status(author.create(cup_file(team_size=2)), "WAITING_ACTIVE")
    for captain, name in zip(captains, names, strict=True):
        captain.send(game, "join", team=name)
    return game


def test_only_the_teams_players_and_those_who_run_the_cup_read_it(site):
    host, captain, mate, rival, outsider = site.players(5)
    moderator = site.account("mod", Role.MODERATOR)
    game = team_cup(host, [captain, rival], ["Ёжики", "Совы"])
    mate.send(game, "join", invitation=captain.view(game)["me"]["invitation"])
    host.send(game, "message", text="Table 3", team="Ёжики")
    host.set_status(game, "ACTIVE")
    site.restart()
    for reader, part in ((captain, "me"), (mate, "me"), (host, "staff"), (site.organiser, "staff")):
        assert [(each["text"], each["team"]) for each in reader.view(game)[part]["messages"]] == [("Table 3", "Ёжики")]
    for other in (rival, outsider, moderator, site.anonymous):
        assert "Table 3" not in str(other.view(game))
    assert host.refused(game, "message", text="Hello", team="Лисы") == (404, "unknown_team")
    assert rival.refused(game, "message", text="Hello", team="Ёжики") == (403, "forbidden")


def test_the_console_and_a_host_who_plays_offer_every_team_of_a_large_field(server, devices):
    host, *others = captains = server.players(ENTRANTS_SHOWN + 1)
    names = [*(f"Team {number}" for number in range(ENTRANTS_SHOWN)), "<i>Ёжики</i>"]
    game = team_cup(host, captains, names)
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/games/{game}")
    hosting, last = devices.phone(host.login), devices.phone(others[-1].login)
    for page in (hosting, last):
        page.goto(f"/games/{game}")

    console.get_by_label("To whom").select_option(names[-1])
    console.fill("#message-text", "From the console")
    press(console, "Send")
    expect(last.locator("#messages")).to_contain_text("Organiser, to your team")
    expect(last.locator("#messages")).to_contain_text("From the console")

    def write(text, to):
        press(hosting, "Message")
        hosting.get_by_label("To whom").select_option(label=to)
        hosting.fill("[name=text]", text)
        assert fits_the_screen(hosting)
        press(hosting, "Send")

    write("From the host", names[-1])
    expect(hosting.locator("#message-sent")).to_have_text(f"Sent to “{names[-1]}”.")
    expect(last.locator("#messages")).to_contain_text("From the host")
    expect(last.locator("#messages")).to_contain_text(f"Host, to your team · {host.login}")
    expect(console.locator("#sent li").first).to_contain_text(names[-1])
    write("For all", "To everyone")
    expect(hosting.locator(".message .written")).to_have_text(["For all"])
    expect(last.locator(".message .written")).to_have_text(["For all", "From the host", "From the console"])
