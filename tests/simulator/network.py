"""Carries packets between the phones and the server, shows each to the judge, and loses some."""

import hashlib
import json
import re
from collections import deque

from player.dozor.camp_sockets import NAMESPACE as CAMP
from tests.simulator.promises import Broken, Promise

CONNECT, EVENT, ACK = "023"
LINES_KEPT = 25

_PACKET = re.compile(r"(\d)(/\w+,)?(\d*)(.*)", re.DOTALL)


class Network:
    def __init__(self, stage, judge, secrets, rng, tally):
        self.loss = 0
        self.digest = hashlib.sha256()  # of all that the server sent
        self.recent = deque(maxlen=LINES_KEPT)
        self._stage, self._judge, self._secrets, self._rng, self._tally = stage, judge, secrets, rng, tally

    def note(self, *words):
        self.recent.append((self._stage.now, *words))

    def connect(self, phone, camp_game=None):
        auth = {"token": phone.token} if phone.token else {}
        phone.line = self._stage.open_line(phone)
        self._stage.receive((phone.line, CONNECT, auth))
        if camp_game:
            self._stage.receive((phone.line, f"{CONNECT}{CAMP},", auth | {"game": camp_game}))

    def ask(self, event, questions):
        """Sends every (phone, data) at once. A reply is None if the server was killed before it sent it."""
        for phone, data in questions:
            self.note(phone.login, event, data)
        self._stage.receive(*((phone.line, f"{EVENT}{n}", [event, data]) for n, (phone, data) in enumerate(questions)))
        acknowledgements = self.deliver()
        replies = [acknowledgements.get(number) for number in range(len(questions))]
        for reply in replies:
            self.note("  →", f"the view at seq {reply['seq']}" if reply and "public" in reply else reply)
            if reply is None and not self._stage.killed:
                raise Broken(Promise.ERRORS, "A request got no reply")
            code = reply and reply.get("error", {}).get("code")
            if code in ("server_error", "suspended") or (code == "try_again" and not self._stage.struck):
                raise Broken(Promise.ERRORS, f"A request got {reply}")
        return replies

    def loses(self):
        return self._rng.random() < self.loss

    def deliver(self):
        """Judges and delivers what the server has sent, and returns the replies among it by number."""
        if self._stage.errors:
            raise Broken(Promise.ERRORS, self._stage.errors[0])
        sent, self._stage.sent = self._stage.sent, []
        self._judge.read_on()
        replies, others, decoded = {}, [], {}
        for phone, text, last_entry in sent:
            kind, namespace, number, body = _PACKET.fullmatch(text).groups()
            if kind not in (EVENT, ACK):
                continue
            self.digest.update(f"{phone.login}{text}".encode())
            self._tally["packets"] += 1
            *event, data = decoded.get(text) or decoded.setdefault(text, json.loads(body))
            if kind == ACK:
                replies[int(number)] = data
            if not namespace and (event == ["view"] or (kind == ACK and "public" in data)):
                self._deliver_view(phone, data, text, whole=kind == ACK)
            elif namespace:
                # A later commit of the same step may have rewritten a hint that was earned when this was sent.
                self._judge.catch_up(last_entry)
                self._secrets.check_packet(phone, text)
            else:
                others.append((phone, text))
        self._judge.catch_up()
        for phone, text in others:
            self._secrets.check_packet(phone, text)
        return replies

    def _deliver_view(self, phone, view, text, whole):
        self._judge.turn_to(phone, view)
        self._secrets.check_packet(phone, text)
        self._judge.check_view(phone, view)
        if self.loses():
            self._tally["faults", "lost emit"] += 1
            phone.missed.add(view["game"])
        elif whole:
            phone.replace(view)
        else:
            phone.merge(view)
