"""From bytes to text, whatever the encoding that the file was saved in."""

import codecs
import re
import unicodedata

from console.importing.reading import Unreadable, line, too_many_rows
from scenarios.refusals import Text

MOST_LINES = 1_100_000  # Excel can save every row of a sheet, empty or not
SAMPLE_BYTES = 200_000

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = re.compile(r"\A(%PDF|\{\\rtf)|[\x00-\x08]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_FENCED = re.compile(r"```\w*(\n.*\n)```", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]{2,}")
_CYRILLIC_WORD = re.compile(r"[А-ЯЁІЇЄҐ]*[а-яёіїєґ]*")
# №; a letter beside a digit, as in 5А; or one that is no Western word. A lone à, é or × says nothing.
_LONE_CYRILLIC = re.compile(
    r"(?<![A-Za-z\d])¹|\d(?![×÷Å])[À-ÿ]|(?![×÷Ø])[À-ÿ]\d|(?![àáåèéíóôøÀÅÈÉÓØ×÷ß])[À-ÿ]".encode("cp1252")
)
# Saving in a code page that lacks a letter writes a question mark in its place.
_LOST_LETTERS = re.compile(r"(?<![^\W\d])(?<![?!)»\"])\?{3,}|\ufffd")


def decode(content: bytes) -> str:
    """Every line of the result ends in a plain newline."""
    encoding = _unicode_encoding(content) or _windows_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        where = line(content[: error.start].decode(encoding, "ignore").count("\n") + 1)
        raise Unreadable(Text("The text is damaged or mixes encodings. Save the file as UTF-8."), where) from None
    if _NOT_TEXT.search(text):
        raise _not_text()
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    # Text copied from a chat may come in a code fence. Its lines stay, empty, so that the others keep their numbers.
    return fenced[1] if (fenced := _FENCED.fullmatch(text.rstrip())) else text


def _not_text() -> Unreadable:
    return Unreadable(Text("This is neither text nor an XLSX workbook. Save it as XLSX, CSV or plain text."))


def _unicode_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:SAMPLE_BYTES]
    # In UTF-16 the high byte of a Latin letter is 0, and of a Cyrillic one 4.
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) * 0.7:
            return encoding
    if b"\0" in sample:
        raise _not_text()
    # Other encodings form valid UTF-8 only by rare chance, so a file with more of it than not is UTF-8.
    valid = content.decode("utf-8", "ignore")
    invalid_bytes = len(content) - len(valid.encode())
    return "utf-8" if not invalid_bytes or invalid_bytes < len(valid) - len(valid.encode("ascii", "ignore")) else None


def _windows_encoding(content: bytes) -> str:
    """Cyrillic fills whole words with high bytes, while a Western accent stands among ASCII letters.

    Statistical detectors often misread a table that has only a word or two of either.
    """
    words = [word for word in _WORD.findall(content.decode("cp1251", "ignore")) if not word.isascii()]
    unmixed = [word for word in words if not re.search("[A-Za-z]", word)]
    if not words:
        return "cp1251" if _LONE_CYRILLIC.search(content) else "cp1252"
    if len(unmixed) * 2 <= len(words):
        return "cp1252"
    # KOI8-R, DOS and Mac Cyrillic come out with capitals inside words, or with Serbian letters.
    if sum(not _CYRILLIC_WORD.fullmatch(word) for word in unmixed) > len(unmixed) / 20 + 1:
        raise Unreadable(Text("The file’s encoding is not one that Smena reads. Save it as UTF-8."))
    return "cp1251"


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
