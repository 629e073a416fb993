"""Where the player pages are. test_weight.py fails when the application has one that is not here."""

FOR_VISITORS = ["/", "/login", "/register", "/card", "/signal", "/knockout", "/boom/rules", "/duel/rules"]
FOR_PLAYERS = [
    "/",
    "/profile",
    "/profile/password",
    "/duel",
    "/duel/log",
    "/boom/new",
    "/tournaments/new",
    "/test/socket",
]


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
