"""Word's automatic numbers and letters. A file holds only the rules for them, so they are counted here."""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from console.importing.word.styles import Styles, value_at

_ALPHABETS = {"letter": ascii_lowercase, "russian": "абвгдежзиклмнопрстуфхцчшщыэюя"}


class Numbering:
    def __init__(self, document: Any, styles: Styles) -> None:
        self._styles = styles
        parts = [
            each.target_part for each in document.part.rels.values() if each.reltype == RELATIONSHIP_TYPE.NUMBERING
        ]
        rules = [element for part in parts for element in part.element]
        self._lists = {each.get(qn("w:numId")): each for each in rules if each.tag == qn("w:num")}
        self._kinds = {each.get(qn("w:abstractNumId")): each for each in rules if each.tag == qn("w:abstractNum")}
        self._linked = {value_at(kind, "w:styleLink"): kind for kind in self._kinds.values()}
        # Lists of one kind count on from each other, until one says where it starts.
        self._counts: defaultdict[Any, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Any) -> str:
        """Call it once for each paragraph, in order."""
        list_id = self._styles.setting(paragraph, "w:numPr", "w:numId")
        depth = int(self._styles.setting(paragraph, "w:numPr", "w:ilvl") or 0)
        if (listed := self._lists.get(list_id)) is None or (kind := self._kind_of(listed)) is None:
            return ""
        override = _at_depth(listed, "w:lvlOverride", depth)
        own_level = None if override is None else override.find(qn("w:lvl"))
        if (level := _at_depth(kind, "w:lvl", depth) if own_level is None else own_level) is None:
            return ""
        counts = self._counts[kind] = {each: count for each, count in self._counts[kind].items() if each <= depth}
        restart = None if override is None else value_at(override, "w:startOverride")
        if depth not in counts or (restart and (list_id, depth) not in self._begun):
            counts[depth] = int(restart or value_at(level, "w:start") or 1) - 1
        self._begun.add((list_id, depth))
        counts[depth] += 1
        return _written(level, counts[depth])

    def _kind_of(self, listed: Any) -> Any:
        kind = self._kinds.get(value_at(listed, "w:abstractNumId"))
        link = None if kind is None else value_at(kind, "w:numStyleLink")
        return self._linked.get(link) if link else kind


def _at_depth(parent: Any, tag: str, depth: int) -> Any:
    return next((each for each in parent.findall(qn(tag)) if each.get(qn("w:ilvl")) == str(depth)), None)


def _written(level: Any, count: int) -> str:
    """Roman numerals become plain ones, and `2.1.` becomes `1)`."""
    style, pattern = (value_at(level, "w:numFmt") or "").lower(), value_at(level, "w:lvlText") or ""
    if style == "bullet":
        return "•"
    if style == "none":
        return ""
    alphabet = next((letters for name, letters in _ALPHABETS.items() if name in style), "")
    own = alphabet[(count - 1) % len(alphabet)] if alphabet else str(count)
    own = own.upper() if "upper" in style else own
    return re.sub(r"%\d", own, pattern) if pattern.count("%") == 1 and len(pattern) > 2 else f"{own})"
