"""Walks a Word file's body."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn

from console.importing.reading import too_many_rows
from console.importing.word.document import MOST_PARAGRAPHS, WIDEST_CELL, Block
from console.importing.word.numbering import Numbering
from console.importing.word.runs import paragraph_text
from console.importing.word.styles import Styles, value_at


def read_blocks(content: bytes) -> list[Block]:
    return list(_Reader(docx.Document(BytesIO(content))).blocks())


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
