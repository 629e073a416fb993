"""Divisions, and the exports that show them."""

import csv

import pytest

from console.shifts.roster_file import read_roster
from models import Team
from tests.results import camp, week
from tests.results.week import PAGE, played, players
from tests.shifts.camp import import_roster, preview

MARKS = {"Лисы": 9, "Волки": 8, "Совы": 7, "Ёжики": 6}


def table(boss):
    return [tuple(line.values()) for line in boss.ok("GET", "shifts/1/standings")["teams"]]


def sheet(console, path):
    return list(csv.reader(console.get(path).data.decode("utf-8-sig").splitlines()))


@pytest.mark.storage
def test_each_has_its_own_places_and_a_team_in_none_keeps_the_games(site, console):
    boss = site.organiser
    week.enrol(boss, week.DIVISIONS)
    played(boss, MARKS)
    juniors = [("Совы", "Младшие", 10, 1), ("Ёжики", "Младшие", 8, 2)]
    assert table(boss) == [*juniors, ("Лисы", "Старшие", 10, 1), ("Волки", "Старшие", 8, 2)]
    assert (players(boss)["cat"], players(boss)["gus"]) == (10, 8)
    scene = site.browser().get(camp.projector_link(console, PAGE) + "/scene").json
    assert [(each["name"], each["rows"][0]["name"]) for each in scene["divisions"]] == [
        ("Младшие", "Совы"),
        ("Старшие", "Лисы"),
    ]

    typed = {"teams-0-team": Team.get(name="Ёжики").id, "teams-1-team": Team.get(name="Волки").id}
    console.post(f"{PAGE}/divisions", typed | {"teams-0-division": "", "teams-1-division": " младшие"})
    juniors = [("Волки", "Младшие", 10, 1), ("Совы", "Младшие", 8, 2)]
    assert table(boss) == [*juniors, ("Лисы", "Старшие", 10, 1), ("Ёжики", None, 5, 1)]


def test_one_where_nobody_scored_gets_nothing(site):
    week.enrol(site.organiser, week.DIVISIONS)
    played(site.organiser, {"Лисы": 5, "Волки": 0, "Совы": 0, "Ёжики": 0})
    assert week.teams(site.organiser) == {"Лисы": 10, "Волки": 8, "Совы": 0, "Ёжики": 0}


@pytest.mark.parametrize("heading", ["Дивизион", "Возрастная группа", "Вікова категорія", "Age group"])
def test_a_rosters_column_gives_them(site, console, heading):
    text = f"ФИО;Отряд;{heading}\nБаба Яга;1;Младшие\nИван Царевич;1;\nКощей Бессмертный;2;Старшие\n"
    assert [item["division"] for item in read_roster(text.encode()).items] == ["Младшие", None, "Старшие"]
    import_roster(console, text)
    import_roster(console, "ФИО;Отряд\nБаба Яга;1\n", shift=1)
    assert table(site.organiser) == [("1", "Младшие", 0, 1), ("2", "Старшие", 0, 1)]


def test_a_team_that_is_listed_in_two_gets_none(site, console):
    text = "ФИО;Отряд;Дивизион\nБаба Яга;1;Младшие\nИван Царевич;1;Старшие\n"
    assert "listed in several divisions (Младшие, Старшие)" in preview(console, text).text
    import_roster(console, text)
    assert table(site.organiser) == [("1", None, 0, 1)]


def test_exports_have_divisions_awards_and_a_row_for_each_person(site, console):
    week.enrol(site.organiser, week.DIVISIONS)
    game = played(site.organiser, {"Совы": 7.5, "Ёжики": 6})
    week.award(console, "Ёжики", "2,5")
    assert sheet(console, f"{PAGE}/export.csv")[:3] == [
        ["Place", "Team", "Division", "Total", "Вертушка", "Awards and fines"],
        ["1", "Ёжики", "Младшие", "10.5", "8", "2.5"],
        ["2", "Совы", "Младшие", "10", "10", ""],
    ]
    people = sheet(console, f"{PAGE}/export.csv?by=people")
    assert (len(people), people[1]) == (9, ["", "ann", "Ёжики", "Младшие", "1", "10.5", "3", "8"])
    assert people[-1] == ["", "hal", "Волки", "Старшие", "1", "0", "", ""]
    assert [row[:4] + row[5:] for row in sheet(console, f"/admin/results/{game}/export.csv?by=people")[1:4]] == [
        ["1", "", "cat", "Совы", "7.5"],
        ["1", "", "dan", "Совы", "7.5"],
        ["2", "", "ann", "Ёжики", "6"],
    ]


def test_the_rosters_export_has_a_column_for_them_if_there_are_any(site, console):
    path = "/admin/shifts/roster/?shift=1&format=csv"
    week.enrol(site.organiser)
    assert "Division" not in sheet(console, path)[0]
    week.enrol(site.organiser, {"Совы": "Младшие"})
    heading, *rows = sheet(console, path)
    assert heading[-1] == "Division"
    assert {row[2]: row[-1] for row in rows} == dict.fromkeys(week.TEAMS, "") | {"Совы": "Младшие"}
