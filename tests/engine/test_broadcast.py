"""What reaches which socket, on a fake clock."""

import pytest

from models import Account, Game, Member, Shift
from runtime.sockets import broadcast
from tests.dozor.quests import quest_file


def watching(site, caller, game):
    socket = site.app.extensions["socketio"].test_client(site.app, auth={"token": caller.token})
    assert socket.emit("watch", {"game": game}, callback=True)["game"] == game
    return socket


def received(socket, part):
    return [message["args"][0][part] for message in socket.get_received() if part in message["args"][0]]


def test_a_crowds_counters_go_out_once_a_second_and_a_phase_change_at_once(site, monkeypatch):
    monkeypatch.setattr(broadcast, "CROWD_SEATS", 0)
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "Толпа"}), "WAITING_ACTIVE")
    visitor = watching(site, site.anonymous, game)
    for player in site.players(5):
        player.send(game, "join")
    assert received(visitor, "public") == []
    site.wait(3)
    assert [public["joined"] for public in received(visitor, "public")] == [5]
    site.organiser.set_status(game, "ACTIVE")
    assert [public["phase"] for public in received(visitor, "public")] == ["hiding"]


def test_a_move_between_the_portions_of_a_crowds_counters_leaves_nobody_with_an_older_view(site, monkeypatch):
    monkeypatch.setattr(broadcast, "CROWD_SEATS", 0)
    monkeypatch.setattr(broadcast, "SOCKETS_PER_PORTION", 2)
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "Толпа"}), "WAITING_ACTIVE")
    site.wait(1)
    visitors, players = [watching(site, site.anonymous, game) for _ in range(5)], site.players(4)
    players.pop().send(game, "join")

    def with_a_join_between(starts):
        for start in starts:
            yield start
            if players:
                players.pop().send(game, "join")

    monkeypatch.setattr(broadcast, "giving_way", with_a_join_between)
    site.wait(1)
    site.wait(1)
    heard = [[public["joined"] for public in received(visitor, "public")] for visitor in visitors]
    assert heard == [[1, 4], [1, 4], [2, 4], [2, 4], [3, 4]]


def test_a_player_who_is_taken_out_of_a_team_stops_hearing_it(site):
    staying, leaving, _ = site.players(3)
    game = site.organiser.launch(quest_file())
    socket = watching(site, leaving, game)
    site.browser("boss").post("/admin/teams/edit/?id=1", name="Ёжики", seen=[Account.get(login=leaving.login).id])
    staying.send(game, "enter_code", point=1, code="СОВА17")
    assert received(socket, "me") == [None]


@pytest.mark.parametrize("moves_to", [None, 2])
def test_those_who_stay_in_a_team_see_that_a_player_has_gone(site, moves_to):
    staying, leaving, _ = site.players(3)
    socket = watching(site, staying, site.organiser.launch(quest_file()))
    member = Member.get(account=Account.get(login=leaving.login))
    member.delete_instance()
    if moves_to:
        Member.create(team=moves_to, account=member.account)
    site.smena.teams.changed()
    assert [me["players"] for me in received(socket, "me")] == [[staying.login]]


def test_an_organiser_who_joins_a_game_loses_its_staff_view(site):
    game = site.organiser.set_status(site.organiser.create({"kind": "knockout", "title": "Игра"}), "WAITING_ACTIVE")
    socket = watching(site, site.organiser, game)
    site.organiser.send(game, "join")
    site.account("player1").send(game, "join")
    staff = received(socket, "staff")
    assert staff
    assert not any(staff)


def test_a_change_that_was_never_sent_goes_out_within_a_second(site, player, game, monkeypatch):
    socket = watching(site, player, game)
    with monkeypatch.context() as patch:
        patch.setattr(site.smena.engine, "followers", [])
        player.send(game, "enter_code", point=1, code="СОВА17")
    assert received(socket, "me") == []
    site.wait(1)
    assert [me["score"] for me in received(socket, "me")] == [10]


def test_a_game_that_is_limited_to_the_roster_goes_quiet_for_those_who_already_watched(site, player, game):
    visitor = watching(site, site.anonymous, game)
    camp = site.app.extensions["socketio"].test_client(site.app, namespace="/dozor", auth={"game": game})
    site.organiser.send(game, "set_status", status="DEVELOP", reset=True)
    Game.update(roster_only=True, shift=Shift.create(name="Первая", created_at=0)).execute()
    assert visitor.get_received()
    assert camp.get_received("/dozor")
    site.organiser.set_status(game, "WAITING_ACTIVE")
    site.organiser.send(game, "message", text="только своим")
    site.wait(2)
    assert visitor.get_received() == camp.get_received("/dozor") == []
