"""Awards and fines."""

import pytest

from models import Account, AuditEntry, Shift, ShiftAward, Team
from runtime import audit
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_person, erase_shift
from runtime.standings import awards
from tests.results import week
from tests.results.week import PAGE, award, players, teams
from tests.shifts.camp import act


@pytest.fixture
def boss(site):
    week.enrol(site.organiser)
    return site.organiser


def reasons():
    return list(ShiftAward.select(ShiftAward.reason).order_by(ShiftAward.id).scalars())


@pytest.mark.storage
def test_they_are_given_shown_logged_and_taken_back(boss, console):
    award(console, "Совы", "7,5", "<b>За песню</b>")
    award(console, "Совы", "2", fine="1")
    award(console, "ann", "-0.25")
    assert (teams(boss)["Совы"], teams(boss)["Ёжики"], players(boss)) == (5.5, 0, {"ann": -0.25})
    assert "&lt;b&gt;За песню" in console.get(f"{PAGE}/line?team=Совы").text
    console.post("/admin/standings/awards/2/take-back")
    assert teams(boss)["Совы"] == 7.5
    assert [str(audit.text_of(entry)) for entry in AuditEntry.select().order_by(AuditEntry.id)][-4:] == [
        "An award of 7.5 in “Shift 1”: team “Совы”",
        "A fine of 2 in “Shift 1”: team “Совы”",
        "A fine of 0.25 in “Shift 1”: player ann",
        "Took back an award or a fine of -2 in “Shift 1”: team “Совы”",
    ]


def test_a_bad_one_is_refused_with_what_was_typed(site, boss, console, monkeypatch):
    for amount in ("", "0", "пять", "1.234", "100001"):
        refused = award(console, "Совы", amount, "За смелость")
        assert (refused.status_code, 'value="За смелость"' in refused.text) == (400, True), amount
    assert {award(console, "Совы", "1", reason).status_code for reason in (" ", "я" * 201)} == {400}
    site.account("stranger")
    assert "no longer in this shift" in award(console, "stranger", "1").text
    assert console.post(f"{PAGE}/awards", whom="team-²", amount="1", reason="x").status_code == 400
    monkeypatch.setattr(awards, "MOST_AWARDS", 1)
    award(console, "Совы", "1")
    assert "at most 1 awards" in award(console, "Совы", "1").text
    assert len(reasons()) == 1


def test_they_outlast_a_stay_and_a_team_with_no_game_played(boss, console):
    award(console, "ann", "3")
    award(console, "Совы", "4")
    act(console, "remove", "ann")
    with transaction():
        Team.delete().where(Team.name == "Совы").execute()
    assert (teams(boss)["Совы"], players(boss)) == (4, {"ann": 3})


@pytest.mark.storage
def test_erasure_takes_the_reasons_and_leaves_the_points(site, boss, console):
    for whom, reason in (("ann", "Подралась"), ("Ёжики", "Из-за ann"), ("Совы", "За песню")):
        award(console, whom, "1", reason)
    ann = Account.get(login="ann")
    erase_person(site.smena, ann)
    assert (reasons(), players(boss)) == (["…", "…", "За песню"], {f"#{ann.id}": 1})
    with transaction():
        Shift.update(ends_at=site.now).execute()
    erase_shift(site.smena, Shift.get())
    assert (set(reasons()), teams(boss)["Совы"]) == ({"…"}, 1)
    assert award(console, "Совы", "1").status_code == 400


def test_the_reply_says_who_got_what(boss, console):
    assert "An award of 7.5: Совы." in award(console, "Совы", "7,5").text
    assert "A fine of 2: ann." in award(console, "ann", "2", fine="1").text
