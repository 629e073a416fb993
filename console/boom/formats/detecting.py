"""Question files. The format is told from the content, never from the file's name."""

from console.boom.formats import aiken, gift, objects, table
from console.importing.reading import Reading, Unreadable
from console.importing.tables import read_tables
from console.importing.text import decode
from console.importing.workbooks import is_workbook
from scenarios.contract import Json
from scenarios.refusals import Text


def read_questions(content: bytes) -> Reading:
    reading = Reading()
    if is_workbook(content):
        if not _read_tables(content, reading):
            raise table.what_is_missing(content)
    else:
        _read_text(decode(content), reading)
    if not reading.items and not reading.problems:
        raise Unreadable(Text("The file has no questions."))
    return reading


def _read_text(text: str, reading: Reading) -> None:
    if not text.strip():
        raise Unreadable(Text("The file is empty."))
    if objects.is_json(text):
        objects.read(objects.list_in_json(text), reading)
    elif _read_tables(text, reading):
        return
    elif aiken.fits(text):
        aiken.read(text, reading)
    elif entries := objects.lists_in_script(text):
        objects.read(entries, reading)
    elif gift.fits(text):
        gift.read(text, reading)
    else:
        raise table.what_is_missing(text)


def _read_tables(source: bytes | str, reading: Reading) -> bool:
    tables = read_tables(source, table.LAYOUT, reading)
    for each in tables:
        table.read(each, reading)
    return bool(tables)


def summary(question: Json) -> str:
    right = next(answer["text"] for answer in question["answers"] if answer["correct"])
    return " ".join(f"{question['text']} → {right}".split())
