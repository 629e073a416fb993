"""A shift's table on a phone."""

from tests.pages.routes import shown_table


def test_its_pages_pass_inspection(server, devices, newcomers, look):
    (player,) = newcomers(1)
    table, phone = shown_table(server, devices, player), devices.phone(player.login, locale="ru")
    for name, path in (("home", "/"), ("table", table), ("line", f"{table}/line?team=Совы")):
        phone.goto(path)
        assert phone.get_by_text("Совы").is_visible()
        look(phone, f"standings-{name}")
