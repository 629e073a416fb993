"""Makes questions of a pack's fields. A hand-out in words joins its question; a picture or a sound is named."""

import re
from itertools import islice, takewhile

from console.importing.markup import PICTURE
from console.importing.reading import MOST_ROWS, too_many_rows
from console.importing.text import tidy
from console.questions.formats.common import QuestionReading, add_question
from console.questions.formats.details import read_details
from console.questions.formats.lists import reader as lists
from console.questions.formats.packs.fields import Block, Line, blocks, fields_of, paragraphs, read_lines
from console.questions.formats.typed import add_typed, spellings_in_prose, without_full_stop
from scenarios.refusals import Text

MOST_LINES = 10 * MOST_ROWS

_MEDIA = re.compile(r"\((?:(?:pic|aud|audio|video): ?|img )([^()]{1,300})\)", re.IGNORECASE)
_HAND_OUT = re.compile(
    r"<раздатка>([^<]{0,2000})</раздатка>"
    r"|\[(?:раздаточный материал|раздатка|роздатковий матеріал|роздатка|handout)[.:]?([^\[\]]{0,2000})\]",
    re.IGNORECASE,
)
_FOR_THE_HOST = re.compile(
    r"\[(?:\w+ )?(?:ведущему|чтецу|для ведущего|ведучому|читцю|(?:to|for) the (?:host|reader))[^\[\]]{0,1000}\]", re.I
)
_PART_NUMBER = re.compile(r"(?:\A|(?<=[.;] ))(\d)[.)] ")


def fits(text: str) -> bool:
    """Where most questions offer answers to choose from, it is a list."""
    sample = list(blocks(list(islice(read_lines(text), lists.LINES_SAMPLED))))
    typed = [block for block in sample if block.is_answered and not _offers_answers(block)]
    return bool(typed) and 2 * len(typed) >= len(sample)


def _offers_answers(block: Block) -> bool:
    fields = fields_of(block)
    text, key = (_joined(fields.get(name, [[]])[0]) for name in ("question", "answer"))
    return bool(lists.choice_in(text, key, may_be_bare=True))


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def read(text: str, reading: QuestionReading) -> None:
    lines, source = list(islice(read_lines(text), MOST_LINES + 1)), text.split("\n")
    if len(lines) > MOST_LINES or len(found := list(islice(blocks(lines), MOST_ROWS + 1))) > MOST_ROWS:
        raise too_many_rows()
    for count, block in enumerate(found, start=1):
        first, last = block.lines[0].number, block.lines[-1].number
        where = Text("question %(number)s, line %(line)s", number=block.number or count, line=first)
        if block.round is not None:
            reading.rounds.begin(block.round)
        written = tidy("\n".join(source[first - 1 : last]))
        if (typed := reading.mended(where, [written])) is None:
            continue
        mended = [block] if typed == [written] else list(blocks(list(read_lines(typed[0]))))
        for each in mended or [Block("", list(read_lines(typed[0])) or [Line(first, "")])]:
            _read_block(each, where, reading)


def _read_block(block: Block, where: Text, reading: QuestionReading) -> None:
    fields = fields_of(block)
    if len(answers := fields.get("answer", [])) > 1:
        reading.fault(where, Text("There are two answers here. Begin each question with a line such as “Question 2:”."))
        return
    if not answers or not answers[0]:
        reading.fault(where, Text("The right answer is not given. Add a line such as “Answer: a beaver”."))
        return

    def value(name: str, *, is_prose: bool = True) -> str:
        return "\n".join(each for lines in fields.get(name, ()) for each in paragraphs(lines, is_prose=is_prose))

    answer, remarks, doubts = _answer(paragraphs(answers[0]))
    texts = [value("question"), answer, "\n".join([*remarks, value("comment")])]
    lost = [name for text in texts for name in _MEDIA.findall(text)]
    has_picture = any(PICTURE in text for text in texts)
    text, answer, comment = (_tidied(_MEDIA.sub(PICTURE, text)) for text in texts)
    if notes := _FOR_THE_HOST.findall(text):
        text, comment = _tidied(_FOR_THE_HOST.sub("", text)), "\n".join([*notes, comment]).strip()
        doubts.append(Text("The note for the host is moved to the comment, so that the hall does not see it early."))
    if (lost or has_picture) and not (text and answer):
        reading.skip(where, Text("this question needs a picture."))
        return
    for name in lost:
        reading.lose(where, Text("“%(name)s” is left out: add the picture or sound yourself.", name=name.strip()))
    details = read_details(
        reading, where, comment=comment, time=value("time").rstrip("."), points=value("points").rstrip(".")
    )
    if choice := lists.choice_in(_tidied(_MEDIA.sub("", _joined(fields["question"][0]))), answer):
        add_question(reading, where, *choice, details=details, has_picture=has_picture, doubts=doubts)
        return
    accepted, rejected = (without_full_stop(value(name, is_prose=False)) for name in ("accepted", "rejected"))
    if _parts(accepted):  # those of a blitz are for one part each, and none is a whole answer
        details["comment"], accepted = f"{comment}\n{accepted}".strip(), ""
    right = spellings_in_prose(answer)
    add_typed(
        reading,
        where,
        text,
        right,
        accepted=accepted,
        rejected=rejected,
        details=details,
        has_picture=has_picture,
        doubts=doubts,
    )


def _answer(written: list[str]) -> tuple[str, list[str], list[Text]]:
    """The answer, the remarks under it, and doubts. A blitz stays one question, as it is worth one point."""
    numbered = list(takewhile(_PART_NUMBER.match, written))
    if len(parts := _parts(" ".join(f"{each.rstrip('.;')}." for each in numbered))) > 1:
        doubt = Text("This question has several parts, and takes one answer for them all. The host judges it.")
        return "; ".join(parts), written[len(numbered) :], [doubt]
    first, *rest = [each for each in written if _tidied(_MEDIA.sub("", each))] or written
    return " ".join([first, *(each for each in written if each != first and each not in rest)]), rest, []


def _parts(text: str) -> list[str]:
    """Of `1. Ель. 2. Сосна.`"""
    before, *numbered = _PART_NUMBER.split(text.replace(".\n", ". "))
    return [] if before else [part.strip(" ;.") for part in numbered[1::2]]


def _tidied(text: str) -> str:
    shown = _HAND_OUT.sub(lambda found: f"\n{found[1] or found[2] or ''}\n", text.replace(PICTURE, ""))
    return "\n".join(filter(None, (" ".join(line.split()) for line in shown.split("\n"))))
