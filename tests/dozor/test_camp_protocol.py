import re

from console import demo
from tests.dozor.quests import quest_file
from tests.support.server import eventually

ACTION, HEDGEHOGS = "/dozor/action", "/dozor/directlyTeam/Ёжики"


def heard(socket, channel, kind, check=lambda value: True):
    def matching():
        return [
            m for event, m in socket.received if (event, m["responseType"]) == (channel, kind) and check(m["object"])
        ]

    message = eventually(matching)[-1]
    assert (message.keys(), message["message"]) == ({"message", "responseType", "object"}, "action")
    return message["object"]


def test_a_camp_front_end_hears_all_six_message_types(server):
    player, _, rival = server.players(3)
    ours, theirs, visitor = (server.socket(caller, "/dozor") for caller in (player, rival, None))
    game = server.organiser.create(
        quest_file(600, starts_at="2099-07-01T21:00:00+03:00", settings={"early_arrival": True})
    )

    server.organiser.ok("POST", "/dozor/admin/game/setStatus", {"status": "WAITING_ACTIVE"})
    assert heard(visitor, ACTION, "DOZOR_DATA") == {
        "id": game,
        "type": "DOZOR",
        "status": "WAITING_ACTIVE",
        "estimatedStartTime": "2099-07-01T18:00:00.000+0000",
        "smenaId": 1,
        "sequenceOfPassingGame": 1,
        "dozorPointSet": [],
        "dozorSequenceOfPassingGameSet": [],
    }
    assert re.fullmatch(r"\d+:\d\d:\d\d", heard(ours, ACTION, "PRE_START_TIME"))

    server.organiser.ok("POST", "/dozor/admin/game/setStatus?status=ACTIVE")
    assert heard(ours, HEDGEHOGS, "TRANSIT_TIME").startswith(("0:10:00", "0:09:"))
    player.send(game, "arrive", point=1)
    assert heard(ours, HEDGEHOGS, "ROUND_TIME").startswith("0:1")
    assert player.ok("POST", "/dozor/code/save?code=мимо")["outcome"] == "wrong"
    assert heard(ours, HEDGEHOGS, "ENTERED_CODE") == {"value": "мимо", "correct": False, "cost": -1}
    server.organiser.send(game, "accept_code", point=1, code="мимо", points=2)
    assert heard(ours, HEDGEHOGS, "DOZOR_DATA", lambda data: "'correct': True, 'cost': 2" in str(data))
    assert player.ok("POST", "/dozor/code/save", {"code": "сова17"})["outcome"] == "accepted"
    assert heard(ours, HEDGEHOGS, "ENTERED_CODE", lambda code: code["correct"])["cost"] == 10
    assert heard(ours, HEDGEHOGS, "DOZOR_DATA", lambda data: data["sequenceOfPassingGame"] == 2)

    server.organiser.send(game, "message", text="Ёжикам", team="Ёжики")
    server.organiser.send(game, "message", text="Всем")
    assert (heard(ours, HEDGEHOGS, "MESSAGE"), heard(theirs, ACTION, "MESSAGE")) == ("Ёжикам", "Всем")
    server.organiser.set_status(game, "FINISHED")
    for socket in (theirs, visitor):
        heard(socket, ACTION, "DOZOR_DATA", lambda data: data["status"] == "FINISHED")
        assert "Ёжик" not in str(socket.received)


def test_connect_shows_the_point_hint_only_in_the_round(site):
    player = site.players(3)[0]
    site.organiser.launch(quest_file(transit_s=60))
    [entry] = player.ok("GET", "/dozor/connect")["body"]["dozorSequenceOfPassingGameSet"]
    assert entry == {
        "pointProcessingStatus": "TRANSIT",
        "dozorPoint": {
            "id": 1,
            "title": "Маяк",
            "transitionHint": {"text": "Идите на свет"},
            "onPointHint": None,
            "roundTime": 900,
            "transitionToPointTime": 60,
            "incorrectCodeCost": 1,
            "enteredCodes": [],
        },
    }
    site.wait(60)
    [entry] = player.ok("GET", "/dozor/connect")["body"]["dozorSequenceOfPassingGameSet"]
    assert entry["dozorPoint"]["onPointHint"] == {"text": "Коды синего цвета", "image": None, "sound": None}


def test_an_organisers_own_draft_comes_before_the_demo(site):
    with site.app.app_context():
        demo.add_once()
    site.players(3)
    draft = site.organiser.create(quest_file())
    assert site.organiser.ok("POST", "/dozor/admin/game/setStatus?status=WAITING_ACTIVE")["body"]["id"] == draft


def test_the_routes_check_who_is_calling_and_which_game_is_meant(site):
    player = site.players(3)[0]
    assert player.call("GET", "/dozor/connect")[0] == 404
    older, newer = site.organiser.launch(quest_file()), site.organiser.launch(quest_file())
    draft = site.organiser.create(quest_file())
    assert player.ok("GET", "/dozor/connect")["body"]["id"] == newer
    assert player.ok("GET", f"/dozor/connect?game={older}")["body"]["id"] == older
    assert player.call("GET", f"/dozor/connect?game={draft}")[0] == 404
    assert site.anonymous.call("GET", "/dozor/connect")[0] == 401
    assert player.call("POST", "/dozor/admin/game/setStatus?status=FINISHED")[0] == 403
    assert site.account("stranger").call("POST", "/dozor/code/save?code=a")[1]["error"]["code"] == "not_playing"

    cookie = site.browser("player1").client
    assert cookie.post("/dozor/code/save?code=a", headers={"Origin": "http://other.test"}).status_code == 403
    assert cookie.post("/dozor/code/save?code=a", headers={"Origin": "http://localhost"}).status_code == 200
