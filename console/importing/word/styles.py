"""A paragraph's or a run's settings, which are its own or come down from its styles."""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

LONGEST_ANCESTRY = 20  # a damaged file's styles may be based on each other


def value_at(element: Any, *path: str) -> str | None:
    """A switch that is written with no value is on."""
    found = element.find("/".join(map(qn, path)))
    return None if found is None else str(found.get(qn("w:val"), "on"))


class Styles:
    """python-docx gives only what is set on the element itself."""

    def __init__(self, document: Any) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in document.styles.element.findall(qn("w:style"))}

    def setting(self, paragraph: Any, *path: str) -> str | None:
        owners = (paragraph, *self._ancestry(value_at(paragraph, "w:pPr", "w:pStyle")))
        return next(filter(None, (value_at(owner, "w:pPr", *path) for owner in owners)), None)

    def run_settings(self, run: Any, paragraph: Any) -> dict[str, Any]:
        """The elements in force, by tag."""
        own, inherited = value_at(run, "w:rPr", "w:rStyle"), value_at(paragraph, "w:pPr", "w:pStyle")
        owners = (run, *self._ancestry(own), *self._ancestry(inherited))
        return {each.tag: each for owner in reversed(owners) for group in owner.findall(qn("w:rPr")) for each in group}

    def is_heading(self, paragraph: Any) -> bool:
        """A built-in style's name is English in every language of Word."""
        names = (value_at(style, "w:name") or "" for style in self._ancestry(value_at(paragraph, "w:pPr", "w:pStyle")))
        return any(name.lower().startswith(("heading", "title", "subtitle")) for name in names)

    def _ancestry(self, style_id: str | None) -> Iterator[Any]:
        for _ in range(LONGEST_ANCESTRY):
            if style_id is None or (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = value_at(style, "w:basedOn")
