"""The sentences of the audit log and of notices. Both store their keys, so only the words may be changed."""

from collections.abc import Mapping

from scenarios.refusals import Text

PHRASES: dict[str, "Phrase"] = {}


class Phrase:
    """A notice, or words that go inside an action's sentence or around it. Declare it at the top of a module."""

    def __init__(self, key: str, template: str) -> None:
        if key in PHRASES:
            raise TypeError(f"“{template}” reuses the audit key {key}")
        self.key = key
        self.template = template
        PHRASES[key] = self

    def __call__(self, **values: object) -> "KeyedText":
        return KeyedText(self, values)


class Action(Phrase):
    """One thing that staff do."""


class KeyedText(Text):
    __slots__ = ("phrase",)

    def __init__(self, phrase: Phrase, values: Mapping[str, object]) -> None:
        super().__init__(phrase.template, **values)
        self.phrase = phrase
