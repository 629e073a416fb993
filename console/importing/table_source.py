"""What `read_tables` takes, from a list that came as a workbook, a Word file or text."""

from console.importing import word
from console.importing.reading import Unreadable
from console.importing.sheets import Cells
from console.importing.text import decode
from console.importing.workbooks import is_workbook
from scenarios.refusals import Text


def table_source(content: bytes) -> bytes | str | dict[str, list[Cells]]:
    if word.is_word(content):
        return {"1": word.read_document(content).as_one_sheet()}
    if is_workbook(content):
        return content
    if not (text := decode(content)).strip():
        raise Unreadable(Text("The file is empty."))
    return text
