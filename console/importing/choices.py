"""What the organiser has said in a preview. The file is read again with it, and is itself never changed."""

import hashlib
import re
from collections.abc import Mapping

from pydantic import BaseModel, Field

NO_HEADINGS = 0
NOT_READ = -1
UNREAD_COLUMN = "-"


def field_key(name: str) -> str:
    """The server takes only short ASCII names for a form's fields."""
    is_plain = re.fullmatch("[ -~]{0,100}", name)
    return name if is_plain else hashlib.sha256(name.encode(errors="replace")).hexdigest()[:20]


class Choices(BaseModel):
    """A sheet is known by the `field_key` of its title, and a row by its `spot`. Columns count from 0."""

    header_rows: dict[str, int] = Field(default_factory=dict)  # a row's number, NO_HEADINGS or NOT_READ
    headings: dict[str, dict[int, str]] = Field(default_factory=dict)  # one that the layout offers, or UNREAD_COLUMN
    cells: dict[str, dict[int, str]] = Field(default_factory=dict)
    left_out: set[str] = Field(default_factory=set)
    answers: dict[str, str] = Field(default_factory=dict)

    def take(self, fields: Mapping[str, list[str]]) -> None:
        """Adds the fields of the preview's form. Raises ValueError for a number that is none."""
        self.left_out |= {*fields.get("leave_out", ()), *(fields.get("faulty", ()) if "leave_all" in fields else ())}
        for name, (value, *_) in fields.items():
            match name.split(":", 2):
                case ["header", _, sheet] if value:
                    self.header_rows[sheet] = int(value)
                case ["heading", column, sheet]:
                    self.headings.setdefault(sheet, {})[int(column)] = value
                case ["cell", column, spot]:
                    self.cells.setdefault(spot, {})[int(column)] = value
                case ["answer", _, key]:
                    self.answers[key] = value
        for spot in fields.get("undo", ()):
            self.cells.pop(spot, None)
            self.left_out.discard(spot)
