"""What comes of reading a file, and the limits of all readers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from runtime.i18n import translate
from runtime.media import MEGABYTE
from scenarios.contract import Json
from scenarios.refusals import Text

FILE_MB = 10
FILE_BYTES = FILE_MB * MEGABYTE
MOST_ROWS = 20_000


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault keeps the whole file out. What is `skipped` is sound, but of a kind that Smena has no use for."""

    where: Text
    message: Text
    skipped: bool = False

    def in_words(self, language: str) -> Json:
        where, message = translate(self.where, language), translate(self.message, language)
        return {"where": where, "message": message, "skipped": self.skipped}


@dataclass(slots=True)
class Reading:
    items: list[Json] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def fault(self, where: Text, message: Text) -> None:
        self._add(Problem(where, message))

    def skip(self, where: Text, reason: Text) -> None:
        self._add(Problem(where, Text("Skipped: %(reason)s", reason=reason), skipped=True))

    def notice(self, where: Text, message: Text) -> None:
        """About an item that is kept, but may not be what its author meant."""
        self.notices.append(Problem(where, message))

    def keep(self, item: Json) -> None:
        if len(self.items) >= MOST_ROWS:
            raise too_many_rows()
        self.items.append(item)

    def _add(self, problem: Problem) -> None:
        if len(self.problems) >= MOST_ROWS:
            first = self.problems[0]
            raise Unreadable(Text("Too many faults to list. The first: %(fault)s", fault=first.message), first.where)
        self.problems.append(problem)


class Unreadable(Exception):
    """Nothing in the file can be trusted."""

    def __init__(self, message: Text, where: Text | None = None) -> None:
        super().__init__(message)
        self.problem = Problem(where or Text("file"), message)


Reader = Callable[[bytes], Reading]


def line(number: int) -> Text:
    return Text("line %(number)s", number=number)


def too_many_rows() -> Unreadable:
    return Unreadable(Text("The file has more than %(most)s rows. Split it into several.", most=MOST_ROWS))


def report(reader: Reader, content: bytes, language: str) -> Json:
    """The items, the problems and any notices, as plain data."""
    try:
        if len(content) > FILE_BYTES:
            raise Unreadable(Text("The file is larger than %(most)s MB. Split it into several.", most=FILE_MB))
        reading = reader(content)
    except Unreadable as error:
        reading = Reading(problems=[error.problem])
    found = {"items": reading.items, "problems": [problem.in_words(language) for problem in reading.problems]}
    return found | ({"notices": [notice.in_words(language) for notice in reading.notices]} if reading.notices else {})
