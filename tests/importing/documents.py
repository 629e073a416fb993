"""Word files, written as Word writes them."""

from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def xml(text):
    return parse_xml(text.replace(">", f" {nsdecls('w', 'm')}>", 1))


class Paper:
    def __init__(self):
        self.document = docx.Document()
        self._numbering = self.document.part.numbering_part.element

    def new_list(self, *levels):
        """Each level is a format and a pattern, such as `("decimal", "%1.")`."""
        kind = 100 + len(self._numbering)
        rules = "".join(
            f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/>'
            f'<w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
            for depth, (style, pattern) in enumerate(levels)
        )
        self._numbering.insert(0, xml(f'<w:abstractNum w:abstractNumId="{kind}">{rules}</w:abstractNum>'))
        return self._numbering.add_num(kind)

    def restarted(self, listed):
        again = self._numbering.add_num(listed.abstractNumId.val)
        again.add_lvlOverride(0).add_startOverride(1)
        return again

    def add(self, *runs, listed=None, depth=0, paragraph=None):
        """A run is a text, or a text and the settings of its font."""
        paragraph = paragraph or self.document.add_paragraph()
        for text, settings in ((run, {}) if isinstance(run, str) else run for run in runs):
            font = paragraph.add_run(text).font
            for name, value in settings.items():
                setattr(font.color if name == "rgb" else font, name, value)
        if listed is not None:
            numbers = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbers.get_or_add_ilvl().val, numbers.get_or_add_numId().val = depth, listed.numId
        return paragraph

    def table(self, *rows):
        table = self.document.add_table(len(rows), len(rows[0]))
        for row, runs in zip(table.rows, rows, strict=True):
            for cell, run in zip(row.cells, runs, strict=True):
                self.add(run, paragraph=cell.paragraphs[0])
        return table

    def saved(self):
        self.document.save(content := BytesIO())
        return content.getvalue()


def bold(text):
    return text, {"bold": True}
