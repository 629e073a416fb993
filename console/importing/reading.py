"""What comes of reading a file, and the limits of all readers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from console.importing.choices import Choices, field_key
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


class Piece(NamedTuple):
    """A row of a table, or a passage of text, as the preview lets it be mended."""

    where: Text
    original: Sequence[str]
    values: list[str]
    labels: Sequence[str | None]  # None hides a cell that is not read


class Doubt(NamedTuple):
    """A question about a file that can be read in several ways."""

    key: str
    where: Text
    question: Text
    options: Mapping[str, Text | str]
    answer: str | None
    is_answered: bool  # by the organiser, and not by default


class Column(NamedTuple):
    heading: str  # as in the file
    samples: list[str]
    is_read: bool
    meaning: str  # the offered heading that it is read as, if one fits


class Grid(NamedTuple):
    """How a sheet's columns were understood."""

    key: str
    first_rows: dict[int, str]
    header_row: int | None  # None when it is not known
    columns: list[Column]
    offered: Sequence[Text]
    is_read: bool
    is_guess: bool


@dataclass(slots=True)
class Reading:
    items: list[Json] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)
    language: str = "en"
    pieces: dict[str, Piece] = field(default_factory=dict)  # by spot
    doubts: list[Doubt] = field(default_factory=list)
    grids: dict[str, Grid] = field(default_factory=dict)  # by sheet; text is one sheet with no title
    settings: Json = field(default_factory=dict)  # what the file says of the whole, beside its items

    def fault(self, where: Text, message: Text) -> None:
        self._add(Problem(where, message))

    def skip(self, where: Text, reason: Text) -> None:
        self._add(Problem(where, Text("Skipped: %(reason)s", reason=reason), skipped=True))

    def notice(self, where: Text, message: Text) -> None:
        """About an item that is kept, but may not be what its author meant."""
        self.notices.append(Problem(where, message))

    def lose(self, where: Text, message: Text) -> None:
        """A part of a kept item cannot be carried over. The preview has a notice, and `report` a problem."""
        self.notices.append(Problem(where, message, skipped=True))

    def keep(self, item: Json) -> None:
        if len(self.items) >= MOST_ROWS:
            raise too_many_rows()
        self.items.append(item)

    def mended(
        self, where: Text, values: Sequence[str], labels: Sequence[str | None] = (), also: Iterable[Text] = ()
    ) -> list[str] | None:
        """The values as the organiser has mended them, or None if she has left them out.

        The preview offers them beside any problem that is reported at `where`, or at one of the places in `also`.
        """
        typed = self.choices.cells.get(key := spot(where), {})
        piece = Piece(where, values, [typed.get(index, value) for index, value in enumerate(values)], labels)
        self.pieces[key] = piece
        for place in also:
            self.pieces.setdefault(spot(place), piece)
        return None if key in self.choices.left_out else piece.values

    def ask(
        self, key: str, where: Text, question: Text, options: Mapping[str, Text | str], default: str | None = None
    ) -> str | None:
        """The key of the option that she chose. Until then `default`; with none, the file cannot be saved."""
        key = field_key(key)
        is_answered = self.choices.answers.get(key) in options
        answer = self.choices.answers[key] if is_answered else default
        self.doubts.append(Doubt(key, where, question, options, answer, is_answered))
        return answer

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
AnyReading = TypeVar("AnyReading", bound=Reading)


def spot(where: Text) -> str:
    """Names a place in a file, in the same way in every language."""
    return field_key(str(where))


def line(number: int) -> Text:
    return Text("line %(number)s", number=number)


def too_many_rows() -> Unreadable:
    return Unreadable(Text("The file has more than %(most)s rows. Split it into several.", most=MOST_ROWS))


def read_with(reader: Callable[[bytes, AnyReading], AnyReading], content: bytes, reading: AnyReading) -> AnyReading:
    """Fills a reading that holds the organiser's choices. Even an unreadable file tells what its sheets look like."""
    try:
        if len(content) > FILE_BYTES:
            raise Unreadable(Text("The file is larger than %(most)s MB. Split it into several.", most=FILE_MB))
        return reader(content, reading)
    except Unreadable as error:
        reading.items, reading.problems, reading.notices, reading.settings = [], [error.problem], [], {}
        return reading


def report(reader: Reader, content: bytes, language: str) -> Json:
    """The items, the problems and any notices, as plain data. With nobody to ask, a doubt is one of the two."""
    reading = read_with(lambda content, _: reader(content), content, Reading())
    for doubt in reading.doubts:
        if doubt.answer is None:
            message = Text("%(question)s The console’s preview lets you choose.", question=doubt.question)
            reading.problems.append(Problem(doubt.where, message))
        else:
            taken = doubt.options[doubt.answer]
            reading.notice(
                doubt.where, Text("%(question)s Taken as: %(answer)s", question=doubt.question, answer=taken)
            )
    problems = [*reading.problems, *(notice for notice in reading.notices if notice.skipped)]
    notices = [notice.in_words(language) for notice in reading.notices if not notice.skipped]
    found: Json = {"items": reading.items, "problems": [problem.in_words(language) for problem in problems]}
    if reading.settings:
        found["settings"] = reading.settings
    return found | ({"notices": notices} if notices else {})
