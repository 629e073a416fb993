"""Saying no, in words that are translated later, when the reader's language is known."""

from collections.abc import Sequence
from copy import copy
from typing import Any, ClassVar, Self


class Text:
    """A catalogue entry and the values for its `%(name)s` places. A value may itself be a Text."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def with_values(self, **values: object) -> Self:
        """The same words, with some of their values replaced."""
        changed = copy(self)
        changed.values = self.values | values
        return changed

    def __str__(self) -> str:
        return self.template % self.values

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"


class Refusal(Exception):
    """`code` is stable and `details` join it in the reply. With `logged`, staff can see the refused command."""

    status: ClassVar[int]

    def __init__(
        self, code: str, text: Text, *, problems: Sequence[Text] = (), logged: bool = False, **details: Any
    ) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text
        self.problems = problems
        self.logged = logged
        self.details = details


class Invalid(Refusal):
    status = 400


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The request is well formed, but not possible now."""

    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429
