"""The games that go on while the server is killed. Each has its clients, and may hold the views against their count."""

from itertools import count, cycle

from tests.boom.script import questions
from tests.simulator.load import Client, OverHttp, OverSocket
from tests.simulator.promises import Promise, require_equal

RESTART = {"type": "set_status", "status": "ACTIVE", "reset": True}
DAY_S = 86_400


class Load:
    players = 2

    def __init__(self, server, players):
        self._organiser = server.organiser
        roles = zip(self.set_up(*players), cycle((OverHttp, OverSocket)))
        self.clients = [Client(caller, link(server, caller), next_move) for (caller, next_move), link in roles]

    def set_up(self, *players):
        """Gives (a caller, its `next_move`) for each client."""
        raise NotImplementedError

    def check(self):
        """Without the journal's help."""


class Quest(Load):
    """Each wrong code costs a point, so the standings count the commands."""

    players = 4

    def set_up(self, *players):
        point = {"title": "Mill", "round_s": DAY_S, "wrong_penalty": 1, "codes": [{"value": "owl"}]}
        teams = [{"name": player.login, "players": [player.login]} for player in players]
        file = {"kind": "dozor", "title": "Quest", "settings": {"wrong_per_minute": 10_000}}
        self._game = self._organiser.launch(file | {"teams": teams, "points": [point]})
        fields = {"game": self._game, "type": "enter_code", "point": players[0].view(self._game)["me"]["point"]}
        numbers = count()
        return [(player, lambda _: fields | {"code": f"x{next(numbers)}"}) for player in players]

    def check(self):
        scores = {row["team"]: row["score"] for row in self._organiser.view(self._game)["public"]["standings"]}
        expected = {client.caller.login: -len(client.acknowledged) for client in self.clients}
        require_equal(Promise.COMMANDS, "The quest's standings", scores, expected)


class Cup(Load):
    """Two rivals who each claim the win."""

    def set_up(self, *rivals):
        organiser = self._organiser
        cup = organiser.set_status(organiser.create({"kind": "tournament", "title": "Cup"}), "WAITING_ACTIVE")
        for rival in rivals:
            rival.send(cup, "join")
        organiser.set_status(cup, "ACTIVE")
        fields = {"game": cup, "type": "report", "match": rivals[0].view(cup)["me"]["match"]["id"]}
        return [(rival, lambda caller: fields | {"winner": caller.login}) for rival in rivals]


class BoomTables(Load):
    """Each is played to its end and started again."""

    def set_up(self, *hosts):
        file = {"kind": "boom", "title": "Table", "questions": questions(str), "names": ["A", "B"]}
        self._tables = {host: host.launch(file | {"settings": {"prepare_s": 0}}) for host in hosts}
        return [(host, self._answer) for host in hosts]

    def _answer(self, host):
        question = host.view(game := self._tables[host])["public"]["question"]
        return {"game": game} | ({"type": "answer", "question": question["id"], "answer": 0} if question else RESTART)


class HallQuiz(Load):
    """The host waits for every team's answer, and starts the quiz again after its last question."""

    def set_up(self, *players):
        teams = [{"name": player.login, "players": [player.login]} for player in players]
        file = {"kind": "quiz", "title": "Hall", "teams": teams, "rounds": [{"questions": questions(str)}]}
        self._game = self._organiser.launch(file)
        return [(self._organiser, self._lead), *((player, self._answer) for player in players)]

    def _lead(self, host):
        view = host.view(self._game)
        public = view["public"]
        if view["status"] == "FINISHED":
            return {"game": self._game} | RESTART
        waits = public["phase"] == "open" and public["answered"] < public["sides"]
        return None if waits else {"game": self._game, "type": "next", "step": public["step"]}

    def _answer(self, player):
        view = player.view(self._game)
        if view["public"]["phase"] != "open" or view["me"]["given"]:
            return None
        return {"game": self._game, "type": "answer", "question": view["public"]["question"]["number"], "answer": 0}


class JudgedEvent(Load):
    """Each client raises the mark at a station of its own, so a cell shows whether a repeat overtook a newer mark."""

    players = 0
    stations = (1, 2)

    def set_up(self):
        stations = [{"title": f"Station {number}"} for number in self.stations]
        file = {"kind": "judged", "title": "Fair", "stations": stations, "teams": [{"name": "Owls"}]}
        self._game = self._organiser.launch(file)
        return [(self._organiser, self._marks_at(station)) for station in self.stations]

    def _marks_at(self, station):
        fields, values = {"game": self._game, "type": "mark", "team": "Owls", "station": station}, count(1)
        return lambda _: fields | {"value": next(values)}

    def check(self):
        [row] = self._organiser.view(self._game)["staff"]["rows"]
        expected = [client.acknowledged[-1]["value"] for client in self.clients]
        require_equal(Promise.COMMANDS, "The judged event's cells", row["cells"], expected)


class Duels(Load):
    """Many small games at once, each made by the queue as the last one ends."""

    players = 12

    def set_up(self, *players):
        self._duel_of, self._values = {}, cycle(range(1, 20))
        return [(player, self._guess) for player in players]

    def _guess(self, player):
        game = self._duel_of[player] = self._duel_of.get(player) or player.ok("POST", "duel-queue")["game"]
        me = game and player.view(game)["me"]
        if not me or me["result"]:
            del self._duel_of[player]
        elif me["guess"] is None:
            return {"game": game, "type": "guess", "turn": me["turn"], "value": next(self._values)}
        return None

    def check(self):
        for client in self.clients:
            sent = {(guess["game"], guess["turn"]): guess["value"] for guess in client.acknowledged}
            shown = {}
            for game in {game for game, _ in sent}:
                me = client.caller.view(game)["me"]
                shown[game, me["turn"]] = me["guess"]
                shown |= {(game, turn["turn"]): turn["mine"] for turn in me["history"]}
            shown = {turn: value for turn, value in shown.items() if value is not None}
            require_equal(Promise.COMMANDS, f"The guesses of {client.caller.login}", shown, sent)


def set_up(server):
    loads = (Quest, Cup, BoomTables, HallQuiz, JudgedEvent, Duels)
    return [load(server, [server.account(f"{load.__name__}{n}") for n in range(load.players)]) for load in loads]
