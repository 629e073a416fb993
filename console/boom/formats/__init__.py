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
    source = content if is_workbook(content) else decode(content)
    if isinstance(source, str) and not source.strip():
        raise Unreadable(Text("The file is empty."))
    if isinstance(source, str) and objects.is_json(source):
        objects.read(source, reading)
    elif tables := read_tables(source, table.LAYOUT, reading):
        for each in tables:
            table.read(each, reading)
    elif isinstance(source, str) and aiken.fits(source):
        aiken.read(source, reading)
    elif isinstance(source, str) and (script := objects.json_in_script(source)):
        objects.read(script, reading)
    elif isinstance(source, str) and gift.fits(source):
        gift.read(source, reading)
    else:
        raise Unreadable(
            Text(
                "The format is not recognised. A table needs a header row such as: "
                "Question, Answer 1, Answer 2, Right answer. JSON, Aiken and GIFT are read too."
            )
        )
    if not reading.items and not reading.problems:
        raise Unreadable(Text("The file has no questions."))
    return reading


def summary(question: Json) -> str:
    right = next(answer["text"] for answer in question["answers"] if answer["correct"])
    return " ".join(f"{question['text']} → {right}".split())
