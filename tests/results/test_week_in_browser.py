"""A camp's week in the browser. Its table equals sums that are worked out by hand."""

from playwright.sync_api import expect

from tests.dozor.quests import quest_file
from tests.results import camp, week
from tests.results.week import PAGE, contest, mark
from tests.support.browser import confirm, fits_the_screen, follow, press
from tests.tournament.cups import matches_of

#          Stations  Concert ×2  Tidiness      Cup   Quest   Award
BY_HAND = {
    "Совы": 8 + 20 + (4 + 4.5) + 10 + 10,
    "Ёжики": 10 + 16 + (5 + 5) + 8 + 8 + 2.5,
    "Лисы": 6 + 12 + (3 + 4) + 6 + 6,
    "Волки": 0 + 10 + (2 + 3) + 6 + 6 - 1,
}
# A team's award is not its players'.
OWN_POINTS = {"cat": "56.5", "ann": "52", "eve": "37", "gus": "27"}


def play_the_week(boss, phones):
    stations = contest(boss, "Вертушка", stations=2)
    mark(boss, stations, {"Ёжики": 9, "Совы": "7,5", "Лисы": 7})
    mark(boss, stations, {"Ёжики": 8, "Совы": 7, "Лисы": 7}, station=2)
    boss.set_status(stations, "FINISHED")

    acts = {"Хор": "Совы", "Танец": "Совы", "Сценка": "Ёжики", "Песня": "Лисы", "Фокус": "Волки"}
    listed = [{"title": title, "team": team} for title, team in acts.items()]
    concert = contest(boss, "Концерт", settings={"preset": "jury"}, acts=listed)
    for name, marks in (("Баба Яга", (10, 9, 9, 6, 5)), ("Кощей", (9, 9, 8, 7, 5))):
        judge = by_card(boss, boss.ok("POST", f"games/{concert}/judges", {"name": name, "stations": [1]})["card"])
        for act, value in zip(acts, marks, strict=True):
            judge.send(concert, "mark", station=1, team=act, value=value)
    boss.set_status(concert, "FINISHED")

    tidiness = contest(boss, "Чистота", stations=7, settings={"preset": "daily"})
    mark(boss, tidiness, {"Ёжики": 5, "Совы": 4, "Лисы": 3, "Волки": 2})

    cup = week.cup(boss, BY_HAND)
    while ready := [match for match in matches_of(boss, cup) if match["state"] == "ready"]:
        boss.send(cup, "confirm", match=ready[0]["id"], winner=min(ready[0]["sides"], key=list(BY_HAND).index))

    quest = boss.launch(quest_file(teams=[{"name": name} for name in week.TEAMS]))
    camp.score(phones["cat"], quest, "СОВА17", "ЛУНА5")
    camp.score(phones["ann"], quest, "СОВА17")
    boss.set_status(quest, "FINISHED")
    return tidiness


def by_card(boss, card):
    reply = boss.ok("POST", "tokens", {"card": card})
    return type(boss)(boss.transport, reply["login"], reply["token"])


def give(console, whom, amount, reason, button):
    console.get_by_label("To whom").select_option(label=whom)
    console.get_by_label("How much").fill(amount)
    console.get_by_label("What for").fill(reason)
    press(console, button)


def expect_the_sums(console, screen):
    console.goto(PAGE)
    totals = [f"{total:g}" for total in BY_HAND.values()]
    expect(console.locator("#teams tbody a")).to_have_text(list(BY_HAND))
    expect(console.locator("#teams td.number")).to_have_text(totals)
    expect(screen.locator(".ranks .score")).to_have_text(totals)


def own_points(console, login):
    return console.locator("#players tr", has_text=login).locator(".number")


def test_a_weeks_table_equals_the_sums_by_hand(server, devices):
    boss = server.organiser
    server.account("dan")
    cards = week.enrol(boss)
    tidiness = play_the_week(boss, {login: by_card(boss, cards[login]) for login in ("ann", "cat")})

    console = devices.desktop("admin", server.printed_password("admin"))
    console.goto(PAGE)
    for tick in console.locator("[name=counted]").all():
        tick.check()
    concert = console.locator(".counted-game", has_text="Концерт")
    concert.locator("summary").click()
    concert.get_by_label("Multiplied by").fill("2")
    press(console, "Save")
    give(console, "Ёжики", "2,5", "Помогли на кухне", "Give an award")
    give(console, "Волки", "1", "Шумели после отбоя", "Give a fine")
    screen = devices.desktop()
    screen.goto(console.get_by_role("link", name="Open the projector page").get_attribute("href"))
    mark(boss, tidiness, {"Ёжики": 5, "Совы": "4,5", "Лисы": 4, "Волки": 3}, station=2)
    expect_the_sums(console, screen)

    press(console, "Show the table to players")
    phone = devices.phone("dan")
    phone.locator("#standings").get_by_role("link", name="Ёжики").click()
    expect(phone.locator(".list .number")).to_have_text(["10", "16", "8", "8", "10", "2.5"])
    assert fits_the_screen(phone)

    boss.set_status(tidiness, "FINISHED")
    console.goto("/admin/shifts/1")
    console.locator("#people").get_by_label("ann").check()
    console.get_by_label("The team to move them to").select_option(label="Волки")
    press(console, "Move them")
    console.locator("#people").get_by_label("cat").check()
    confirm(console, "Take off the roster")
    expect(console.locator("#people li")).to_have_count(7)
    follow(console, "Standings of the shift")
    expect_the_sums(console, screen)
    for login, points in OWN_POINTS.items():
        expect(own_points(console, login)).to_have_text(points)

    press(console, "Hide the table")
    phone.reload()
    expect(phone.locator("main")).to_contain_text("The standings are hidden for now.")
