"""A paragraph's text as its reader sees it: with tracked changes accepted, and formulas written in a line."""

import re
from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

from console.importing.emphasis import BOLD, OTHER, with_brackets
from console.importing.markup import PICTURE, raised_or_lowered
from console.importing.word.styles import Styles

Piece = tuple[str, frozenset[str]]  # text, and its kinds of emphasis

_OFF = ("0", "false", "off", "none", "auto")
_UNSEEN = frozenset(map(qn, ("w:pPr", "w:del", "w:moveFrom", "w:sdtPr")))
_NOT_TEXT = ("}drawing", "}pict", "}object", "}AlternateContent", "}sym")
_SYMBOL_TICKS = ("F0FC", "F0FE", "F050")  # in Wingdings


def paragraph_text(paragraph: Any, styles: Styles) -> str:
    return with_brackets(_pieces(paragraph, paragraph, styles))


def _pieces(parent: Any, paragraph: Any, styles: Styles) -> Iterator[Piece]:
    for child in parent:
        if child.tag == qn("w:r"):
            text, kinds = _run(child, styles.run_settings(child, paragraph))
            # A link is blue and underlined by itself.
            yield text, kinds - {OTHER} if parent.tag == qn("w:hyperlink") else kinds
        elif child.tag == qn("m:oMath"):
            yield _formula(child), frozenset()
        elif child.tag not in _UNSEEN:
            yield from _pieces(child, paragraph, styles)


def _run(run: Any, settings: dict[str, Any]) -> Piece:
    def setting(tag: str, attribute: str = "w:val") -> str:
        value = settings[qn(tag)].get(qn(attribute), "on") if qn(tag) in settings else "off"
        return "" if value in _OFF else str(value)

    text = "" if setting("w:vanish") else run.text
    if setting("w:vertAlign") in ("superscript", "subscript"):
        text = raised_or_lowered(text, raised=setting("w:vertAlign") == "superscript")
    for child in run:
        if str(child.tag).endswith(_NOT_TEXT):
            text += "✓" if child.get(qn("w:char")) in _SYMBOL_TICKS else PICTURE
    is_coloured = _is_colour(setting("w:color")) or _is_colour(setting("w:shd", "w:fill"))
    is_other = is_coloured or setting("w:u") or setting("w:i") or setting("w:highlight") not in ("", "white")
    return text, frozenset(kind for kind, is_on in ((BOLD, setting("w:b")), (OTHER, is_other)) if is_on)


def _is_colour(value: str) -> bool:
    """Text that was copied from the web comes in all shades of grey."""
    channels = bytes.fromhex(value) if re.fullmatch("[0-9A-Fa-f]{6}", value) else b"\0"
    return max(channels) - min(channels) > 48


def _formula(element: Any) -> str:
    def part(tag: str) -> str:
        return "".join(map(_formula, element.findall(qn(f"m:{tag}"))))

    def enclosed(tag: str) -> str:
        return text if (text := part(tag)).isalnum() else f"({text})"

    match name := str(element.tag).rpartition("}")[2]:
        case "t":
            return element.text or ""
        case "f":
            return f"{enclosed('num')}/{enclosed('den')}"
        case "sSup" | "sSub":
            return part("e") + raised_or_lowered(part(name[1:].lower()), raised=name == "sSup")
        case "rad":
            return f"{raised_or_lowered(part('deg'), raised=True)}√{enclosed('e')}"
        case "d" if element.find(f"{qn('m:dPr')}/{qn('m:begChr')}") is None:
            return f"({part('e')})"
        case "oMath" | "r" | "e" | "num" | "den" | "sup" | "sub" | "deg":
            return "".join(map(_formula, element))
    return "" if name.endswith("Pr") or name.startswith(("bookmark", "proof")) else PICTURE
