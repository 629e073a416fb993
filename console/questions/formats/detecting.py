"""Question files. The format is told from the content, never from the file's name."""

from console.importing import word
from console.importing.emphasis import Emphasised
from console.importing.reading import Reading, Unreadable
from console.importing.tables import read_tables
from console.importing.text import decode
from console.importing.workbooks import is_workbook
from console.questions.formats import gift, objects, table
from console.questions.formats.common import QuestionReading, keeps_every_type
from console.questions.formats.lists import reader as lists
from console.questions.formats.packs import reader as packs
from console.questions.formats.table_columns import TableSource, layout_for
from console.questions.formats.table_details import title_of
from runtime.settings import default_language
from scenarios.contract import Json
from scenarios.questions import right_answers
from scenarios.refusals import Text


def read_every_type(content: bytes, reading: QuestionReading | None = None) -> QuestionReading:
    """With comments, times and points. The rounds, if the file has any, are in the reading's `settings`."""
    reading = reading or QuestionReading(language=default_language())
    reading.every_type = True
    if read_questions(content, reading).rounds.are_stated:
        reading.settings["rounds"] = reading.rounds.found
    return reading


def read_questions(content: bytes, reading: QuestionReading | None = None) -> QuestionReading:
    """Those with one right answer to choose, unless the reading keeps every type."""
    reading = reading or QuestionReading()
    if word.is_word(content):
        _read_document(word.read_document(content), reading)
    elif is_workbook(content):
        if not _read_tables(content, reading):
            raise table.what_is_missing(content, layout_for(reading))
    else:
        _read_text(decode(content), reading)
    if not (reading.items or reading.problems or reading.doubts):
        raise Unreadable(Text("The file has no questions."))
    return reading


def _read_text(text: str, reading: Reading) -> None:
    if not text.strip():
        raise Unreadable(Text("The file is empty."))
    if objects.is_json(text):
        objects.read_file(text, reading)
    elif not _read_tables(text, reading) and not _read_typed(text, reading):
        raise table.what_is_missing(text, layout_for(reading))


def _read_document(document: word.Document, reading: Reading) -> None:
    """A table with no header of ours only lays out the text."""
    if _read_tables(document.sheets(), reading, is_emphasised=True):
        _read_typed(document.text(with_tables=False), reading)
    elif not _read_typed(document.text(), reading, is_emphasised=True):
        raise table.what_is_missing(document.sheets(), layout_for(reading))


def _read_typed(text: str, reading: Reading, *, is_emphasised: bool = False) -> bool:
    if keeps_every_type(reading) and packs.fits(text):
        packs.read(text, reading)
    elif lists.fits(text):
        lists.read(text, reading)
    elif entries := objects.lists_in_script(text):
        objects.read(entries, reading)
    elif gift.fits(text):
        plain = "\n".join(Emphasised.read(each).plain for each in text.split("\n")) if is_emphasised else text
        gift.read(plain, reading)
    elif lists.may_fit(text, every_type=keeps_every_type(reading)):
        lists.read(text, reading)
    else:
        return False
    return True


def _read_tables(source: TableSource, reading: Reading, *, is_emphasised: bool = False) -> bool:
    tables = [each for each in read_tables(source, layout_for(reading), reading) if not table.is_answer_sheet(each)]
    for each in tables:
        if (grid := reading.grids[each.sheet]).is_guess and grid.is_read:
            message = Text(
                "Check this: with no header, the columns are taken for the question, its answers and the right one."
            )
            reading.notice(each.header.where, message)
        if keeps_every_type(reading):
            reading.rounds.begin(title_of(each, is_one_of_several=len(tables) > 1))
        table.read(each, reading, is_emphasised=is_emphasised)
    return bool(tables)


def summary(question: Json) -> str:
    right = "; ".join(right_answers(question))
    return " ".join(f"{question['text']} → {right}".split())
