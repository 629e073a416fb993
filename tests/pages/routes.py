"""Where the player pages are. test_weight.py fails when the application has one that is not here or in a kit."""

from tests.support.browser import press
from tests.support.kits import of_all_kits

FOR_VISITORS = ["/", "/login", "/register", "/card", "/signal", *of_all_kits("visitor_pages")]
FOR_PLAYERS = ["/", "/profile", "/profile/password", *of_all_kits("player_pages")]


def secret_paths(server, devices, game):
    """A team's invitation and a game's projector page, as the organiser finds them."""
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto("/admin/teams/new/")
    console.fill("#name", "Пятый отряд")
    console.press("#name", "Enter")
    invitation = console.locator("a[href*='/join/']").first.evaluate("link => link.pathname")
    return invitation, projector_path(console, game)


def shown_table(server, devices, player):
    """The page of a shift's table, with this player in the team Совы, and an award for it."""
    shift = server.organiser.ok("POST", "roster", {"players": [{"login": player.login, "team": "Совы"}]})["shift"]
    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(f"/admin/standings/{shift}")
    console.select_option("#whom", label="Совы")
    console.fill("#amount", "5")
    console.fill("#reason", "За песню")
    for button in ("Give an award", "Show the table to players"):
        press(console, button)
    return f"/shifts/{shift}/standings"


def projector_path(console, game):
    console.goto(f"/admin/games/{game}")
    return console.locator("a[href^='/projector/']").first.get_attribute("href")
