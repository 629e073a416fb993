"""Question files. The format is told from the content, never from the file's name."""

from console.boom.formats import gift, objects, table
from console.boom.formats.common import QuestionReading
from console.boom.formats.lists import reader as lists
from console.boom.formats.table_columns import TableSource
from console.importing import word
from console.importing.emphasis import Emphasised
from console.importing.reading import Reading, Unreadable
from console.importing.tables import read_tables
from console.importing.text import decode
from console.importing.workbooks import is_workbook
from scenarios.contract import Json
from scenarios.refusals import Text


def read_questions(content: bytes, reading: QuestionReading | None = None) -> QuestionReading:
    reading = reading or QuestionReading()
    if word.is_word(content):
        _read_document(word.read_document(content), reading)
    elif is_workbook(content):
        if not _read_tables(content, reading):
            raise table.what_is_missing(content)
    else:
        _read_text(decode(content), reading)
    if not (reading.items or reading.problems or reading.doubts):
        raise Unreadable(Text("The file has no questions."))
    return reading


def _read_text(text: str, reading: Reading) -> None:
    if not text.strip():
        raise Unreadable(Text("The file is empty."))
    if objects.is_json(text):
        objects.read(objects.list_in_json(text), reading)
    elif not _read_tables(text, reading) and not _read_typed(text, reading):
        raise table.what_is_missing(text)


def _read_document(document: word.Document, reading: Reading) -> None:
    """A table with no header of ours only lays out the text."""
    if _read_tables(document.sheets(), reading, is_emphasised=True):
        _read_typed(document.text(with_tables=False), reading)
    elif not _read_typed(document.text(), reading, is_emphasised=True):
        raise table.what_is_missing(document.sheets())


def _read_typed(text: str, reading: Reading, *, is_emphasised: bool = False) -> bool:
    if lists.fits(text):
        lists.read(text, reading)
    elif entries := objects.lists_in_script(text):
        objects.read(entries, reading)
    elif gift.fits(text):
        plain = "\n".join(Emphasised.read(each).plain for each in text.split("\n")) if is_emphasised else text
        gift.read(plain, reading)
    elif lists.may_fit(text):
        lists.read(text, reading)
    else:
        return False
    return True


def _read_tables(source: TableSource, reading: Reading, *, is_emphasised: bool = False) -> bool:
    tables = [each for each in read_tables(source, table.LAYOUT, reading) if not table.is_answer_sheet(each)]
    for each in tables:
        if (grid := reading.grids[each.sheet]).is_guess and grid.is_read:
            message = Text(
                "Check this: with no header, the columns are taken for the question, its answers and the right one."
            )
            reading.notice(each.header.where, message)
        table.read(each, reading, is_emphasised=is_emphasised)
    return bool(tables)


def summary(question: Json) -> str:
    right = next(answer["text"] for answer in question["answers"] if answer["correct"])
    return " ".join(f"{question['text']} → {right}".split())
