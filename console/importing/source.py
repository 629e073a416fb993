"""The form that takes a file or pasted cells, and takes them again with what was said in their preview."""

from dataclasses import dataclass
from pathlib import PurePath

from flask import request
from flask_babel import lazy_gettext
from werkzeug.datastructures import FileStorage
from wtforms import FileField, TextAreaField

from console.importing import previews
from console.importing.choices import Choices
from console.importing.reading import FILE_BYTES
from console.importing.text import tidy
from runtime.web.forms import BaseForm
from scenarios.refusals import Invalid, Text


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # pasted text has none
    content: bytes
    choices: Choices
    token: str

    def keep(self, to_store: bytes) -> str:
        """The token for the form that saves. Discarding it discards the file too."""
        return previews.keep(to_store, made_of=self.token)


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

    def source(self) -> Source:
        """The file that is sent now, or the one whose preview has been answered."""
        if not (token := request.form.get("source")):
            name, content = self.name_and_content()
            return Source(name, content, Choices(), previews.keep(content))
        fields = request.form.to_dict(flat=False)
        typed = {name: list(map(tidy, values)) for name, values in fields.items() if name.startswith("cell:")}
        try:
            choices = Choices.model_validate_json(request.form.get("choices", "{}"))
            choices.take(fields | typed)
        except ValueError:
            raise Invalid("invalid", Text("The preview’s form is damaged. Read the file again.")) from None
        return Source(tidy(request.form.get("source_name", ""))[:120], previews.fetch(token), choices, token)
