"""Two ways to see a leak, neither of which asks the views who may know what.

A secret text is a marked word, looked for in every packet. A secret too small to mark, such as a hidden digit, is
swapped for another, and nobody else's view may change.
"""

import re

from tests.simulator.promises import Broken, Promise, require_equal

_MARKED = re.compile(r"zq\d+x", re.IGNORECASE)


class Secrets:
    def __init__(self):
        self._rules = {}

    def mint(self, may_know):
        """A new word, for those whom `may_know(actor, word)` allows at the moment that it is sent."""
        word = f"zq{len(self._rules)}x"
        self._rules[word] = may_know
        return word

    def check_packet(self, phone, text):
        for word in sorted({found.lower() for found in _MARKED.findall(text)}):
            if not self._rules[word](phone.actor, word):
                at = text.lower().index(word)
                raise Broken(Promise.SECRETS, f"{phone.login} was sent {word}: …{text[max(0, at - 300) : at + 100]}…")


def check_swaps(script, phones, now):
    replay = script.replay
    swaps = list(script.swaps(replay.game))
    if not swaps:
        return
    swap, knowers = script.rng.choice(swaps)
    others = [phone for phone in phones if not phone.actor or phone.actor.account not in knowers]
    before = [replay.whole_view(phone.actor, now) for phone in others]
    with swap:
        for phone, view in zip(others, before, strict=True):
            what = f"With a secret of {replay.name} changed, the view of {phone.login}"
            require_equal(Promise.SECRETS, what, replay.whole_view(phone.actor, now), view)
