"""Where the player pages are. test_weight.py fails when the application has one that is not here or in a kit."""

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


def projector_path(console, game):
    console.goto(f"/admin/games/{game}")
    return console.locator("a[href^='/projector/']").first.get_attribute("href")
