"""Every search box finds a person as the organiser remembers them."""

import re

import pytest
from playwright.sync_api import expect

from runtime.searching import finds
from tests.shifts.camp import enrol

PEOPLE = [
    {"login": "fir", "name": "Ёлкин Пётр", "phone": "+79161230006"},
    {"login": "oak", "name": "Дубова Мар’яна", "phone": "+380501234567"},
    {"login": "ash_5", "name": "Ясень 12345"},
]
FOUND = {
    "Елкин": ["fir"],
    "петр ёлкин": ["fir"],
    "Елкин, Петр": ["fir"],
    "8 916 123-00-06": ["fir"],
    "+7 (916) 123": ["fir"],
    "050 123 45 67": ["oak"],
    "мар'яна": ["oak"],
    "12345": ["ash_5", "oak"],
    "_": ["ash_5"],
    "%": [],
    "Пётр Дубова": [],
}


def logins_in(text):
    return sorted(set(re.findall(r"\b(?:fir|oak|ash_5)\b", text)))


@pytest.mark.storage
def test_in_the_list_of_people_and_on_a_roster(site):
    enrol(site, PEOPLE)
    console = site.browser("boss")
    for path in ("/admin/people/", "/admin/shifts/1"):
        found = {query: logins_in(console.get(path, query_string={"search": query}).text) for query in FOUND}
        assert found == FOUND


def test_an_empty_search_finds_everyone():
    assert finds(" ", "Ёлкин")


def test_while_typing(server, devices):
    server.organiser.ok("POST", "roster", {"players": PEOPLE})
    desk = devices.desktop("admin", server.printed_password("admin"))
    desk.goto("/admin/shifts/1")
    for query, logins in FOUND.items():
        desk.get_by_role("searchbox").fill(query)
        expect(desk.locator("#people > :visible")).to_have_count(len(logins))
        assert logins_in(desk.inner_text("#people")) == logins
