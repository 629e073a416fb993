"""A Word file as its paragraphs and tables, in plain text with the emphasis written in."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import docx
from docx.oxml.ns import qn

from console.importing.emphasis import Emphasised
from console.importing.reading import MOST_ROWS, Unreadable, too_many_rows
from console.importing.sheets import Cells
from console.importing.text import tidy
from console.importing.word.numbering import Numbering
from console.importing.word.runs import paragraph_text
from console.importing.word.styles import Styles, value_at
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
    try:
        _check_size(content)
        return Document(list(_Reader(docx.Document(BytesIO(content))).blocks()))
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


class _Reader:
    def __init__(self, document: Any) -> None:
        self._body = document.element.body
        self._styles = Styles(document)
        self._numbering = Numbering(document, self._styles)
        self._paragraphs_left = MOST_PARAGRAPHS

    def blocks(self) -> Iterator[Block]:
        at_top = True
        for element in _within(self._body, "w:p", "w:tbl"):
            if element.tag == qn("w:tbl"):
                at_top = False
                yield self._rows(element)
            elif text := self._paragraph(element):
                at_top = at_top and self._styles.setting(element, "w:jc") == "center"
                yield f"# {text}" if at_top or self._styles.is_heading(element) else text
            else:
                yield ""

    def _rows(self, table: Any) -> list[list[str]]:
        return [[text for cell in _within(row, "w:tc") for text in self._cell(cell)] for row in _within(table, "w:tr")]

    def _cell(self, cell: Any) -> list[str]:
        """With an empty text for each further column that it spans."""
        lines = (
            self._paragraph(each) if each.tag == qn("w:p") else "\n".join(map("\t".join, self._rows(each)))
            for each in _within(cell, "w:p", "w:tbl")
        )
        span = min(int(value_at(cell, "w:tcPr", "w:gridSpan") or 1), WIDEST_CELL)
        return ["\n".join(lines).strip(), *[""] * (span - 1)]

    def _paragraph(self, paragraph: Any) -> str:
        self._paragraphs_left -= 1
        if self._paragraphs_left < 0:
            raise too_many_rows()
        if paragraph.find("/".join(map(qn, ("w:pPr", "w:rPr", "w:del")))) is not None and not paragraph.text:
            return ""
        return f"{self._numbering.label(paragraph)} {paragraph_text(paragraph, self._styles)}".strip()


def _within(parent: Any, *tags: str) -> Iterator[Any]:
    """Its children with these tags, also those inside a form's fields."""
    for child in parent:
        if child.tag in map(qn, tags):
            yield child
        elif child.tag in map(qn, ("w:sdt", "w:sdtContent", "w:customXml")):
            yield from _within(child, *tags)
