"""A camp's football cup in which no child touches a phone: from the console's overview to the shift's standings."""

from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, follow, press, wait_until_sent
from tests.tournament.cups import matches_of

# Each team always scores this many, so any draw gives the same champion and no full tie.
GOALS = {"Совы": 6, "Ёжики": 5, "Лисы": 4, "Волки": 3, "Зайцы": 2, "Барсуки": 1}
GROUP_MATCHES, PLAYOFF_MATCHES = 6, 4


def set_up_and_print(console):
    """Returns the number of presses. Nothing is typed."""
    presses = [
        console.get_by_role("link", name="Create a game"),
        console.get_by_role("main").get_by_role("link", name="Football, chess"),
        console.get_by_label("Football"),
        *(
            console.get_by_role("button", name=name, exact=True)
            for name in ("Add the shift’s teams", "Save", "Announce", "Start")
        ),
        console.get_by_role("link", name="Print the timetable"),
        console.get_by_role("button", name="Print", exact=True),
    ]
    console.add_init_script("window.print = () => { document.body.dataset.printed = 'yes'; }")
    for target in presses:
        target.click()
        wait_until_sent(console)
        console.wait_for_load_state()
    expect(console.locator("body")).to_have_attribute("data-printed", "yes")
    return len(presses)


def enter_result(phone, match, score, shootout=()):
    phone.locator("#timetable-now button.timed").filter(has_text=" — ".join(match["sides"])).click()
    dialog = phone.get_by_role("dialog")
    for name, figures in (("score", score), ("shootout", shootout)):
        for side, figure in enumerate(figures):
            dialog.locator(f"input[name={name}]").nth(side).fill(str(figure))
    assert fits_the_screen(phone)
    press(dialog, "Confirm the result")
    expect(dialog).to_have_count(0)


def test_a_football_cup_from_the_overview_to_the_shifts_standings(server, devices):
    boss, password = server.organiser, server.printed_password("admin")
    boss.ok("POST", "roster", {"players": [{"login": f"kid{n}", "team": team} for n, team in enumerate([*GOALS] * 2)]})
    console = devices.desktop("admin", password)

    assert set_up_and_print(console) < 10
    for team in GOALS:
        expect(console.locator("main")).to_contain_text(team)
    (game,) = (each["game"] for each in boss.ok("GET", "games")["games"])

    phone = devices.phone("admin", password)
    follow(phone, "Football")
    for played in range(GROUP_MATCHES + PLAYOFF_MATCHES):
        ready = (each for each in matches_of(boss, game) if each["state"] == "ready")
        match = min(ready, key=lambda each: each["starts_at"])
        goals = [GOALS[team] for team in match["sides"]]
        if played == 0:
            enter_result(phone, match, [1, 1])
        elif match["stage"] == "final":
            enter_result(phone, match, [2, 2], shootout=goals)
        else:
            enter_result(phone, match, goals)

    matches = matches_of(boss, game)
    assert [match["score"] for match in matches if match["draw"]] == [[1, 1]]
    assert [(match["stage"], match["winner"]) for match in matches if "shootout" in match] == [("final", "Совы")]
    assert "room" not in phone.locator("main").inner_text().lower()
    follow(phone, "Standings of the shift")
    phone.get_by_label("Football").check()
    press(phone, "Save")
    best = phone.get_by_role("table").first.locator("tbody tr").first
    expect(best).to_contain_text("Совы")
    expect(best).to_contain_text("10")
    expect(phone.get_by_role("table").last.locator("tbody tr").first).to_contain_text("kid0")
