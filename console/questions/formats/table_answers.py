"""The answers that one row of a table holds: each in its column, or all in one cell."""

import re
from dataclasses import replace

from console.importing.cell_words import yes_or_no
from console.importing.emphasis import Emphasised
from console.importing.reading import Unreadable
from console.importing.tables import Row, plain_heading
from console.questions.formats.common import AS_LATIN
from console.questions.formats.lists.reader import options_in
from console.questions.formats.marks import Option
from console.questions.formats.right_answers import CYRILLIC, Unclear
from scenarios.refusals import Text

_PLURAL = re.compile(r"answers|options|choices|distractors|ответы|варианты|відповіді|варіанти", re.IGNORECASE)


class AnswerColumns:
    def __init__(self, header: Row, *, is_emphasised: bool) -> None:
        self._header, self._is_emphasised = header, is_emphasised
        self.labels = [_label(heading) for heading in header.every("option")]
        self.places = _places(header, self.labels)

    def text(self, cell: str) -> Emphasised:
        return Emphasised.read(cell) if self._is_emphasised else Emphasised(cell)

    def options(self, row: Row) -> list[Option]:
        """One for each column, empty or not, so that their places stay."""
        if self.places:
            by_place = dict(zip(self.places, row.every("option"), strict=True))
            return self._unlettered([by_place.get(place, "") for place in range(max(self.places) + 1)])
        if self._header["options"] or len(row.every("answer")) == 1:
            return self._listed(row["options" if self._header["options"] else "answer"])
        return self._unlettered(row.every("answer"))

    def wrong(self, row: Row) -> list[str]:
        is_list = len(row.every("wrong")) == 1 and _PLURAL.search(self._header["wrong"])
        options = self._listed(row["wrong"]) if is_list else self._unlettered(row.every("wrong"))
        return [option.written for option in options if option.written]

    def _unlettered(self, cells: list[str]) -> list[Option]:
        """`a) red | b) blue`: shuffled, such letters would be nonsense."""
        filled = [cell for cell in cells if cell]
        if len(filled) > 1 and all(re.match(r"\W{0,3}\w\)\s", cell) for cell in filled):
            listed = options_in("\n".join(filled))
            if len(listed) == len(filled) and cells[: len(filled)] == filled:
                return listed
        return [Option.of(self.text(cell)) if cell else Option("") for cell in cells]

    def _listed(self, cell: str) -> list[Option]:
        if listed := options_in(cell):
            return listed
        # Commas part the answers only where nothing else does, and never inside 2,5.
        separator = next(
            (each for each in ("\n", ";", r"\|", " / ", ", ") if re.search(each, cell)), r"(?<!\d),|,(?!\d)"
        )
        options = [Option.of(self.text(part.strip())) for part in re.split(separator, cell) if part.strip()]
        return [replace(option, written=option.written.removesuffix(";")) for option in options]


def keeps_order(cell: str) -> bool | None:
    """None leaves it to the answers."""
    if (said := yes_or_no(cell)) is None:
        raise Unclear(Text("“%(cell)s” is neither yes nor no.", cell=cell))
    return said if cell else None


def _label(heading: str) -> str:
    plain = plain_heading(heading)
    return (plain[0] if plain[0].isdigit() else plain[-1]).upper()


def _places(header: Row, labels: list[str]) -> list[int]:
    """“Answer 2” is the second answer wherever its column stands."""
    cyrillic = bool(set(labels) & set("БГД"))
    letters, look_alikes = (CYRILLIC, str.maketrans("ABE", "АВЕ")) if cyrillic else ("ABCDEFGH", AS_LATIN)
    places = [int(label) - 1 if label.isdigit() else letters.find(label.translate(look_alikes)) for label in labels]
    if -1 in places or len(set(places)) < len(places):
        raise Unreadable(Text("Number the answers’ columns 1, 2, 3 and so on, each once."), header.where)
    return places
