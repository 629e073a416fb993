"""From bytes to text, whatever the encoding that the file was saved in."""

import re
import unicodedata

import chardet

from console.importing.reading import FILE_BYTES, Unreadable, too_many_rows
from scenarios.refusals import Text

MOST_LINES = 1_100_000  # Excel can save every row of a sheet, empty or not
SAMPLE_BYTES = 200_000  # further in, a control character is a stray one, and no sign of a picture
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252", "koi8-r", "cp866")

_NOT_TEXT = re.compile(r"\A(%PDF|\{\\rtf)|[\x00-\x08]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_FENCED = re.compile(r"```\w*(\n.*\n)```", re.DOTALL)
# Saving in a code page that lacks a letter writes a question mark in its place.
_LOST_LETTERS = re.compile(r"(?<![^\W\d])(?<![?!)»\"])\?{3,}|\ufffd")


def decode(content: bytes) -> str:
    """Every line of the result ends in a plain newline."""
    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=FILE_BYTES)["encoding"]
    if not encoding or _NOT_TEXT.search(text := content.decode(encoding, "replace"), 0, SAMPLE_BYTES):
        raise Unreadable(Text("This is neither text nor a workbook. Save it as XLSX, or as CSV or text in UTF-8."))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    # Text copied from a chat may come in a code fence. Its lines stay, empty, so that the others keep their numbers.
    return fenced[1] if (fenced := _FENCED.fullmatch(text.rstrip())) else text


def has_lost_letters(text: str) -> bool:
    return bool(_LOST_LETTERS.search(text))


def lost_letters(text: str) -> Text:
    return Text(
        "“%(text)s” seems to have lost its letters when the file was saved. Save the original as XLSX or CSV UTF-8.",
        text=text[:40],
    )


def tidy(text: str) -> str:
    """Without stray spaces round it or invisible characters in it."""
    text = re.sub(r"\r\n?|[\v\f]", "\n", _INVISIBLE.sub("", text)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def number_text(number: float) -> str:
    """As a spreadsheet shows it: 1.0 is 1, and 0.1 + 0.2 is 0.3."""
    return str(number) if isinstance(number, int) else f"{number:.15g}"
