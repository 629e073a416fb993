"""Who gets a diploma, and what it says."""

import re
from html import unescape
from io import BytesIO

import pytest

from console.diplomas.form import pairs
from models import Account, Team, TeamDivision
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_person
from runtime.shifts.enrolment import move
from scenarios.state import Role
from tests.judged.contests import judged_file
from tests.quiz.quizzes import quiz_file
from tests.results import camp
from tests.support.forms import OpenForm, text_of
from tests.tournament.cups import picture

OF_SHIFT = "/admin/diplomas/shift/1"


@pytest.fixture
def game(site, shift, players):
    """Совы (player3), Ёжики (player1 and player2), Лисы (player4)."""
    with transaction():
        Account.update(name="Баба Яга").where(Account.login == "player1").execute()
    return camp.put_in(shift, camp.finished_quest(site, players))


def diplomas(page):
    """Each one's words, from the name to the event."""
    boxes = re.findall(r'class="recipient".*?>(.*?)<div class="signatures"', page.text, re.DOTALL)
    return [" ".join(unescape(re.sub("<[^>]+>", " ", box)).split()) for box in boxes]


def of_game(console, game, query=""):
    return [
        each.removesuffix(" Ночной дозор") for each in diplomas(console.get(f"/admin/diplomas/game/{game}?{query}"))
    ]


def test_a_finished_games_page_leads_to_diplomas_for_its_top_three(console, game):
    for page in ("games", "results"):
        assert f'href="/admin/diplomas/game/{game}"' in console.get(f"/admin/{page}/{game}").text
    assert of_game(console, game) == ["Совы for first place", "Ёжики for second place", "Лисы for third place"]
    assert "Лето · 1 July 2027" in text_of(console.get(f"/admin/diplomas/game/{game}"))


def test_each_member_gets_one_for_the_team_that_they_played_for(console, shift, game):
    with transaction():
        move(shift, [Account.get(login="player1").id], Team.get(name="Совы"))
    assert of_game(console, game, "who=members&places=1&for_all=y") == [
        "player3 Совы for first place",
        "player2 Ёжики for taking part",
        "Баба Яга Ёжики for taking part",
        "player4 Лисы for taking part",
    ]


@pytest.mark.storage
def test_each_division_has_its_own_places(console, shift, game):
    with transaction():
        for team, name in (("Совы", "Старшие"), ("Ёжики", "Младшие"), ("Лисы", "Младшие")):
            TeamDivision.create(shift=shift, team_id=Team.get(name=team).id, name=name)
    assert diplomas(console.get(f"{OF_SHIFT}?places=1")) == [
        "Ёжики for first place in the division “Младшие” Лето",
        "Совы for first place in the division “Старшие” Лето",
    ]
    assert of_game(console, game, "division=Младшие")[1] == "Лисы for second place in the division “Младшие”"
    assert of_game(console, game)[1] == "Ёжики for second place"


def test_the_best_of_those_in_no_division_is_not_called_the_winner_of_all(console, shift, game):
    with transaction():
        TeamDivision.create(shift=shift, team_id=Team.get(name="Совы").id, name="Старшие")
    assert of_game(console, game, "division=*&places=1")[1] == "Ёжики for first place outside the divisions"
    assert of_game(console, game, "places=1") == ["Совы for first place"]


def test_players_who_share_a_place_all_get_it_and_an_erased_one_moves_nobody_up(site, console, game):
    erase_person(site.smena, Account.get(login="player3"))
    assert diplomas(console.get(f"{OF_SHIFT}?who=players&places=2")) == [
        "Баба Яга Ёжики for second place Лето",
        "player2 Ёжики for second place Лето",
    ]


@pytest.mark.parametrize(
    ("sides", "winner", "alone", "each"),
    [
        ({"acts": [{"title": "Танец", "team": "Совы"}]}, "Танец", "Танец Совы", "player3 Совы"),
        ({"people": ["player1"]}, "player1", "Баба Яга Ёжики", "Баба Яга Ёжики"),
        ({"teams": [{"name": "Яга"}]}, "Яга", "Баба Яга Ёжики", "Баба Яга Ёжики"),
        ({"teams": [{"name": "Гости"}]}, "Гости", "Гости", "Гости"),
    ],
)
def test_an_act_a_person_and_a_bare_name_are_named_as_a_reader_expects(site, console, game, sides, winner, alone, each):
    event = site.organiser.launch(judged_file(**{"title": "Ночной дозор", "teams": []} | sides))
    site.organiser.send(event, "mark", station=1, team=winner, value=5)
    site.organiser.set_status(event, "FINISHED")
    assert of_game(console, event) + of_game(console, event, "who=members") == [
        f"{alone} for first place",
        f"{each} for first place",
    ]


def test_a_quizs_guest_goes_by_the_name_that_they_gave(site, console):
    quiz = site.organiser.launch(quiz_file([{"name": "Совы"}], guests=True))
    site.anonymous.ok("POST", f"games/{quiz}/guests", {"name": "Мама Ани"})
    site.organiser.set_status(quiz, "FINISHED")
    assert "Мама Ани for taking part Вечерний квиз" in of_game(console, quiz, "who=members&places=0&for_all=y")


def test_nobody_is_first_in_a_shift_or_a_game_with_no_results(site, shift, console):
    running = camp.running_quest(site.organiser)
    assert diplomas(console.get(OF_SHIFT)) == of_game(console, running) == []
    assert len(diplomas(console.get(f"{OF_SHIFT}?for_all=y"))) == 3


def test_frozen_places_reach_an_organiser_unless_she_plays(site, console, game):
    site.organiser.send(game, "freeze")
    assert len(of_game(console, game)) == 3
    assert "still frozen: Ночной дозор" in console.get(OF_SHIFT).text
    site.smena.accounts.change_access(Account.get(login="player4"), role=Role.ORGANISER)
    assert of_game(site.browser("player4"), game) == []


def test_the_camp_its_logo_and_the_signatories_are_remembered_and_reach_the_projector(site, console, game):
    logo = {"logo-upload": (BytesIO(picture()), "logo.png")}
    OpenForm(console, OF_SHIFT, "camp").send(logo, camp="Орлёнок <b>", signatories="Начальник — А. Петрова-Водкина")
    site.restart()
    page = site.browser("boss").get(f"/admin/diplomas/game/{game}")
    assert text_of(page).count("Орлёнок <b> Diploma") == text_of(page).count("Лето · 1 July") == 3
    assert "Начальник А. Петрова-Водкина" in text_of(page)
    hall = site.browser().get(camp.projector_link(site.browser("boss"), f"/admin/results/{game}")).text
    assert r"\u003cb\u003e" in hall
    assert site.browser().get(re.search(r'"logo": ?"(/media/site/[^"]+)"', hall)[1]).mimetype.startswith("image/")


def test_nominations_are_a_line_each_and_a_half_line_is_refused(shift, console):
    form = OpenForm(console, OF_SHIFT, "nominations")
    refused = form.send(who="nominations", nominations="Совы — Самый дружный отряд\nЁжики")
    assert (refused.status_code, "“Ёжики” needs both" in refused.text, "Самый дружный" in refused.text) == (
        400,
        True,
        True,
    )
    page = form.send(who="nominations", nominations="Совы — «Самый дружный отряд»\n\nЯга\tЗа полёт", event="")
    assert diplomas(page) == ["Совы in the nomination “Самый дружный отряд”", "Яга за полёт"]


def test_a_nomination_may_come_before_a_name_that_the_shift_knows(console, game):
    typed = "Самый дружный отряд — ежики\nМисс лагеря: Яга Баба\nСовы — Лисы\nВожатый — Душа лагеря"
    assert diplomas(
        OpenForm(console, OF_SHIFT, "nominations").send(who="nominations", nominations=typed, event="")
    ) == [
        "ежики in the nomination “Самый дружный отряд”",
        "Яга Баба in the nomination “Мисс лагеря”",
        "Совы in the nomination “Лисы”",
        "Вожатый in the nomination “Душа лагеря”",
    ]


def test_a_team_is_called_a_team_unless_its_name_says_so(console, game):
    def leads(query):
        return re.findall('class="lead">is awarded to ?(.*?)<', console.get(f"{OF_SHIFT}?{query}").text)

    with transaction():
        Team.update(name="2 отряд").where(Team.name == "Ёжики").execute()
    assert leads("who=sides") == ["the team", "", "the team"]
    assert leads("who=members") == [""] * 4


def test_the_signatures_stay_in_view_until_they_are_typed(console, game):
    def is_open(page):
        return bool(re.search(r"<details open>\s*<summary>The camp and signatures", page.text))

    assert is_open(OpenForm(console, OF_SHIFT, "camp").send(camp="Орлёнок"))
    assert not is_open(OpenForm(console, OF_SHIFT, "camp").send(signatories="Начальник — А. Петрова"))


def test_a_hyphen_in_a_name_and_a_colon_in_a_nomination_split_nothing():
    assert pairs("Анна-Мария - Роль: Снегурочка\nСовы: уют") == [("Анна-Мария", "Роль: Снегурочка"), ("Совы", "уют")]


def test_many_are_printed_in_parts(shift, console, monkeypatch):
    monkeypatch.setattr("console.diplomas.page.AT_ONCE", 2)
    first = console.get(f"{OF_SHIFT}?for_all=y")
    second = console.get(OF_SHIFT + unescape(re.search(r'href="(\?[^"]*from=2)"', first.text)[1]))
    assert len({*diplomas(first), *diplomas(second)}) == 3
