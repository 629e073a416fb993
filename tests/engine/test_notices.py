"""Telling a person what has happened to them, and who wrote a message."""

import pytest

from scenarios.commands import SetStatus
from scenarios.contract import Decision
from scenarios.erasing import Eraser
from scenarios.events import Notified, Seated, Unseated
from scenarios.knockout.commands import JoinKnockout
from scenarios.knockout.events import Show
from scenarios.knockout.scenario import Knockout
from scenarios.notices import tell
from scenarios.refusals import Text
from scenarios.state import NOTICES_KEPT, Side, Status
from scenarios.wording import PHRASES, Phrase
from tests.engine.test_broadcast import received, watching
from tests.support.table import ORGANISER, Table
from tests.tournament.cups import cup_file


class Scripted(Knockout):
    """Answers any move with the events that the test has put in `next`."""

    def decide(self, game, command, now, rng):
        return Decision(self.next)


@pytest.fixture
def moved():
    yield Phrase("test.moved", "%(person)s left %(team)s with %(points)s points for %(code)s.")
    del PHRASES["test.moved"]


@pytest.fixture
def words(moved):
    return moved(person=Side(2), team=Side(1, name="Совы"), points=5, code="сова17")


@pytest.fixture
def table():
    table = Table(Scripted(), Show(), host=7)
    happen(table, Seated(seat=1, accounts=[1, 2]), Seated(seat=3, accounts=[3]))
    return table


def happen(table, *events, by=ORGANISER):
    table.scenario.next = events
    table.send(by, JoinKnockout())


def readers(table):
    return [account for account in range(1, 8) if table.view(account)["notices"]]


def test_someone_who_has_lost_their_seat_reads_what_who_and_why(table, words):
    table.wait(3)
    happen(table, Unseated(accounts=[2]), tell(words, accounts=[2], reason="опоздал"), by=7)
    assert table.view(2)["notices"] == [
        {
            "id": 1,
            "at": table.now,
            "key": "test.moved",
            "text": "p2 left Совы with 5 points for сова17.",
            "reason": "опоздал",
            "by": {"role": "host", "name": "p7"},
        }
    ]
    assert (readers(table), table.view()["notices"], table.view(ORGANISER)["notices"]) == ([2], [], [])
    assert table.replayed() == table.game


def test_a_seats_notice_follows_the_seat_until_it_is_empty(table, words):
    happen(table, tell(words, seats=[1], signed=False))
    assert (readers(table), table.view(1)["notices"][0]["by"]) == ([1, 2], None)
    happen(table, Seated(seat=3, accounts=[2]), Seated(seat=1, accounts=[4]))
    assert readers(table) == [1, 4]
    happen(table, Unseated(accounts=[1, 4]), Seated(seat=1, accounts=[5]))
    assert readers(table) == []


def test_only_the_newest_are_kept_and_each_is_read_once(table, words):
    for _ in range(NOTICES_KEPT):
        happen(table, tell(words, seats=[1]), tell(words, seats=[1], accounts=[1]))
    assert [each["id"] for each in table.view(1)["notices"]] == [*range(NOTICES_KEPT + 1, 2 * NOTICES_KEPT + 1)]


def test_a_reset_clears_them_and_tells_those_who_must_join_again(table, words):
    happen(table, tell(words, seats=[1], accounts=[5]))
    table.start().send(ORGANISER, SetStatus(status=Status.WAITING_ACTIVE, reset=True))
    assert readers(table) == [1, 2, 3]
    assert [(each["key"], each["by"]["role"]) for each in table.view(1)["notices"]] == [
        ("game.entrants_cleared", "organiser")
    ]


def test_a_stored_notice_holds_no_login_and_loses_what_was_typed(words):
    stored = tell(words, accounts=[2], reason="опоздал").model_dump(mode="json")
    eraser = Eraser({7}, "#{}".format, {})
    eraser.new_names["Совы"] = "#1"
    erased = Notified.model_validate(eraser.event(Notified, stored, actor=7))
    assert (erased.people, erased.teams) == ({"person": 2}, {"team": "#1"})
    assert (erased.texts, erased.reason) == ({"code": "…"}, "…")


def test_a_value_that_cannot_be_stored_is_a_fault(moved):
    with pytest.raises(TypeError, match="team"):
        tell(moved(team=Text("Owls")), seats=[1])


def test_a_notice_goes_once_to_its_readers_sockets_in_their_languages_and_outlives_a_restart(site):
    first, second, third = players = site.players(3)
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "Игра"}), "WAITING_ACTIVE")
    for player in players:
        player.send(game, "join")
    others = [watching(site, caller, game) for caller in (first, second, site.organiser, site.anonymous)]
    english = watching(site, third, game)
    russian = site.app.extensions["socketio"].test_client(
        site.app, auth={"token": third.token}, headers={"Accept-Language": "ru"}
    )
    russian.emit("watch", {"game": game}, callback=True)
    site.organiser.set_status(game, "ACTIVE")
    site.wait(31)
    [[in_english]], [[in_russian]] = received(english, "notices"), received(russian, "notices")
    assert "the first 2 of the 3" in in_english["text"]
    assert "первые 2 из 3" in in_russian["text"]
    assert [received(socket, "notices") for socket in others] == [[]] * 4
    site.restart()
    assert third.view(game)["notices"] == [in_english]
    assert third.call("GET", f"games/{game}", **{"Accept-Language": "ru"})[1]["notices"] == [in_russian]


def test_a_message_is_signed_with_its_writers_role_and_login(site):
    host = site.account("Organiser")
    game = host.create(cup_file())
    for writer in (host, site.organiser):
        writer.send(game, "message", text="All go to the lake")
    assert [message["by"] for message in site.anonymous.view(game)["public"]["messages"]] == [
        {"role": "host", "name": "Organiser"},
        {"role": "organiser", "name": "boss"},
    ]
