"""A Word file as its paragraphs and tables, in plain text with the emphasis written in."""

from dataclasses import dataclass
from io import BytesIO
from zipfile import ZipFile

from console.importing.emphasis import Emphasised
from console.importing.reading import MOST_ROWS, Unreadable
from console.importing.sheets import Cells
from console.importing.text import tidy
from runtime.media import MEGABYTE
from scenarios.refusals import Text

Block = str | list[list[str]]  # a paragraph, or a table's rows

UNPACKED_MB = 50
TEXT_MB = 20  # parsed, XML takes some ten times its size
MOST_PARAGRAPHS = 10 * MOST_ROWS
WIDEST_CELL = 63  # columns: Word has no more

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Document:
    blocks: list[Block]

    def text(self, *, with_tables: bool = True) -> str:
        """A table is written as Word copies it: a line a row, with tabs between the cells."""
        return "\n".join(
            block if isinstance(block, str) else "\n".join("\t".join(filter(None, row)) for row in block)
            for block in self.blocks
            if with_tables or isinstance(block, str)
        )

    def sheets(self, *, is_emphasised: bool = True) -> dict[str, list[Cells]]:
        """The tables, named by their numbers."""

        def shown(cell: str) -> str:
            return tidy(cell if is_emphasised else Emphasised.read(cell).plain)

        tables = (block for block in self.blocks if not isinstance(block, str))
        return {
            str(title): [Cells(number, list(map(shown, row))) for number, row in enumerate(rows, start=1) if any(row)]
            for title, rows in enumerate(tables, start=1)
        }

    def as_one_sheet(self) -> list[Cells]:
        """With no emphasis. A line of text is a row of one cell, so a table keeps the heading above it."""
        rows = (
            row
            for block in self.blocks
            for row in ([[line] for line in block.removeprefix("# ").split("\n")] if isinstance(block, str) else block)
        )
        plain = ([tidy(Emphasised.read(cell).plain) for cell in row] for row in rows)
        return [Cells(number, row) for number, row in enumerate(plain, start=1) if any(row)]


def is_word(content: bytes) -> bool:
    """Also true of the relatives that `read_document` refuses by name."""
    return _is_relative(content) or (content.startswith(b"PK") and b"word/document" in content)


def _is_relative(content: bytes) -> bool:
    is_doc = content.startswith(_OLD_OFFICE) and "WordDocument".encode("utf-16-le") in content
    is_odt = content.startswith(b"PK") and b"opendocument.text" in content[:100]
    return is_doc or is_odt or content.startswith(b"{\\rtf")


def read_document(content: bytes) -> Document:
    if _is_relative(content):
        raise Unreadable(
            Text("DOC, RTF and ODT files are not read. Save the document as DOCX, or paste its text here.")
        )
    from console.importing.word.blocks import read_blocks  # its library would slow every start

    try:
        _check_size(content)
        return Document(read_blocks(content))
    except Unreadable:
        raise
    except Exception as error:  # python-docx raises whatever its parsers meet
        raise Unreadable(
            Text("This Word file cannot be opened. Save it again as DOCX, or paste its text here.")
        ) from error


def _check_size(content: bytes) -> None:
    with ZipFile(BytesIO(content)) as archive:
        parts = archive.infolist()
    text_bytes = sum(part.file_size for part in parts if "/media/" not in part.filename)
    if text_bytes > TEXT_MB * MEGABYTE or sum(part.file_size for part in parts) > UNPACKED_MB * MEGABYTE:
        raise Unreadable(Text("The document is too long. Split it into several."))
