"""Staff are asked before an entrant or a result is dropped, and entrants are told what was done to them."""

from scenarios.commands import SetStatus
from scenarios.state import Status
from scenarios.tournament import commands as said
from tests.support.table import MODERATOR, ORGANISER, T0
from tests.tournament.cups import Cup


def asked(cup, status):
    return [str(line) for line in cup.refused(ORGANISER, SetStatus(status=status, plan="")).problems[1:]]


def told(cup, who):
    return sorted(notice["text"] for notice in cup.view(who)["notices"])


def teams(*rosters, **setup):
    cup = Cup(0, start=False, team_size=3, **setup)
    for captain, *mates in rosters:
        cup.send(captain, said.Join(team=str(captain)))
        for mate in mates:
            cup.send(mate, said.Join(invitation=cup.me(captain)["invitation"]))
    return cup


def test_start_names_a_team_that_missed_the_check_in_and_its_players_are_told():
    cup = teams([1], [2], [3, 4], check_in=True)
    cup.send(ORGANISER, said.OpenCheckIn())
    for captain in (1, 2):
        cup.send(captain, said.CheckIn())
    assert asked(cup, Status.ACTIVE) == ["These have not checked in, and will be dropped: Team 3."]
    cup.start()
    dropped = ["You did not check in, so it started without you."]
    assert [told(cup, who) for who in (1, 3, 4)] == [[], dropped, dropped]


def test_an_early_start_asks_first_if_a_ready_check_would_begin():
    early = {"start": False, "starts_at": T0 + 3_600_000, "ready_s": 600}
    [warning] = asked(Cup(2, **early), Status.ACTIVE)
    assert "whoever misses it loses" in warning
    for harmless in ({"ready_s": None}, {"starts_at": None}, {"match_minutes": 30}):
        cup = Cup(2, **early | harmless)
        cup.send(ORGANISER, SetStatus(status=Status.ACTIVE, plan=""))
        assert cup.game.status is Status.ACTIVE


def test_finish_names_the_reports_that_wait():
    cup = Cup(4, format="double")
    cup.send(1, said.Report(match=1, winner="p1"))
    waiting, unplayed = asked(cup, Status.FINISHED)
    assert ("do not count yet: p1 — p4." in waiting, unplayed) == (True, "Matches that will stay unplayed: 5.")
    assert "there will be no places" in asked(Cup(2, format="round_robin"), Status.FINISHED)[-1]


def test_whoever_loses_a_place_or_a_teammate_is_told():
    cup = teams([1, 2, 3], [4, 5], [6])
    cup.send(1, said.Withdraw(player="p2"))
    cup.send(3, said.Withdraw())
    cup.send(4, said.Withdraw())
    cup.send(ORGANISER, said.RemoveEntrant(entrant="6"))
    assert {who: texts for who in range(1, 7) if (texts := told(cup, who))} == {
        1: ["p3 has left your team."],
        2: ["You were removed from “1”."],
        5: ["“4” has withdrawn, so you are no longer an entrant."],
        6: ["You were taken off the list of entrants."],
    }
    assert cup.view(2)["notices"][0]["by"]["name"] == "p1"


def test_the_sides_are_told_of_a_ruling_against_them_and_why():
    cup = Cup(4)
    cup.send(MODERATOR, said.NoShow(match=1, winner="p1"))
    cup.play_out().correct(2, "p3", void=[3])
    cup.send(MODERATOR, said.Disqualify(entrant="p3", reason="Cheating"))
    assert told(cup, 4) == ["Match 1 is recorded as your no-show."]
    assert told(cup, 2) == ["The result of match 2 was corrected. Winner: p3.", "The result of match 3 was voided."]
    assert "Cheating" in [notice["reason"] for notice in cup.view(3)["notices"]]
