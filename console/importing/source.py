"""The form that takes a file or pasted cells."""

from pathlib import PurePath

from flask_babel import lazy_gettext
from werkzeug.datastructures import FileStorage
from wtforms import FileField, TextAreaField

from console.importing.reading import FILE_BYTES
from runtime.web.forms import BaseForm
from scenarios.refusals import Invalid, Text


class SourceForm(BaseForm):
    nothing_given = Text("Choose a file, or paste the cells.")

    file = FileField(lazy_gettext("A file"))
    text = TextAreaField(
        lazy_gettext("Or paste the text"), description=lazy_gettext("Cells copied from a spreadsheet work too.")
    )

    def name_and_content(self) -> tuple[str, bytes]:
        """Pasted text has no name."""
        if isinstance(upload := self.file.data, FileStorage) and upload.filename:
            return PurePath(upload.filename).stem[:120], upload.stream.read(FILE_BYTES + 1)
        if not (self.text.data or "").strip():
            raise Invalid("nothing_to_read", self.nothing_given)
        return "", (self.text.data or "").encode(errors="replace")
