"""Questions that are answered in words or with a number."""

import re
from collections.abc import Iterable

from console.importing.reading import Reading
from console.questions.formats.common import add_written
from console.questions.numbers import may_be_thousands, not_a_number, number_in
from runtime.i18n import translate
from scenarios.contract import Json
from scenarios.questions import WrittenQuestion
from scenarios.refusals import Text

ACCEPT_WORDS = (
    r"(?:зач[её]т|принима[ею]тся|принимать|засчитыва(?:ть|[ею]тся)|залік|зарахову(?:вати|ється)|приймається"
    r"|(?:also )?accept(?:ed|able)?)"
)
REJECT_WORDS = rf"(?:(?:не ?|(?:do )?not |don.t ){ACCEPT_WORDS}|reject(?:ed)?)"

_ENCLOSED = r'"[^"\n]{0,500}"|«[^«»\n]{0,500}»|\([^()\n]{0,500}\)|\[[^\[\]\n]{0,500}\]'
_SEPARATOR = re.compile(r";|, ")
_NOTHING_MORE = re.compile(r"точный ответ|точна відповідь|exact answer|нет|немає|none|[-–—]", re.IGNORECASE)
_FOR_THE_JUDGE = re.compile(
    r"(?:по|за) (?:смысл|фамили|упоминани|слов[уао]|ключев|наличи|описани|зміст|сенс|прізвищ|згадк)"
    r"|(?:любо[йе]|любые|будь-як\w+|any) (?:\w+ )?(?:ответ|вариант|упоминани|порядк|відповід|варіант|answer|order)"
    r"|в любом порядке|у будь-якому порядку|in any order|синоним|синонім|synonym|и т\. ?[дп]\b",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"(?<!\S)[^\W\d]\) ")
_OPTIONAL = re.compile(r"\[[^\[\]]*\]| \([^()]*\)")


def add_typed(
    reading: Reading,
    where: Text,
    text: str,
    right: list[str],
    *,
    accepted: str = "",
    rejected: str = "",
    details: Json | None = None,
    has_picture: bool = False,
    doubts: Iterable[Text] = (),
) -> None:
    """`accepted` and `rejected` are lists as their author wrote them. A rule such as «по смыслу» joins the comment."""
    is_one_thing = not any(re.search(r",| (?:и|і|й|та|and) ", _masked(each)) for each in right)
    details, lists = dict(details or {}), {}
    for name, written, wording in (
        ("accept", accepted, Text("Accept: %(rule)s", rule=accepted)),
        ("reject", rejected, Text("Do not accept: %(rule)s", rule=rejected)),
    ):
        parts = [part for part in parts_of(written, at_commas=is_one_thing) if not _NOTHING_MORE.fullmatch(part)]
        lists[name] = [part for part in parts if not _FOR_THE_JUDGE.match(part)]
        if len(lists[name]) < len(parts):
            details["comment"] = f"{details.get('comment', '')}\n{translate(wording, reading.language)}".strip()
    if right and len(right[0]) == 1 and _LETTERED.search(text):
        doubts = [*doubts, Text("Check this: the question seems to list answers, but is read as one to type.")]
    question = WrittenQuestion(
        type="typed", text=text, accept=right + lists["accept"], reject=lists["reject"], **details
    )
    add_written(reading, where, question, has_picture=has_picture, doubts=doubts)


def add_number(
    reading: Reading,
    where: Text,
    text: str,
    written: str,
    *,
    is_typed: bool = True,
    details: Json | None = None,
    has_picture: bool = False,
    doubts: Iterable[Text] = (),
) -> None:
    """Where a format says how numbers are written, it is not `is_typed`, and `3.142` leaves no doubt."""
    if (value := number_in(written)) is None and written:
        reading.fault(where, not_a_number(written))
        return
    if is_typed and may_be_thousands(written):
        doubts = [*doubts, Text("Check this: “%(value)s” is read as a fraction, and not as thousands.", value=written)]
    question = WrittenQuestion(type="number", text=text, value=value, **details or {})
    add_written(reading, where, question, has_picture=has_picture, doubts=doubts)


def parts_of(written: str, *, at_commas: bool = False) -> list[str]:
    """Parted by lines and semicolons, or else by commas; never inside quotes or brackets."""
    masked = _masked(written)
    separator = "[;\n]" if re.search("[;\n]", masked) or not at_commas else ", "
    edges = [0, *(at for found in re.finditer(separator, masked) for at in found.span()), len(written)]
    parts = (written[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part[1:-1] if _is_shielded(part) else part for part in parts if part]


def _masked(written: str) -> str:
    return re.sub(_ENCLOSED, lambda found: "_" * len(found[0]), written)


def as_one_cell(parts: Iterable[str]) -> str:
    """Which `parts_of` takes apart again."""
    return "\n".join(f'"{part}"' if _SEPARATOR.search(part) and '"' not in part else part for part in parts)


def _is_shielded(part: str) -> bool:
    return bool(re.fullmatch(r'"[^"]*"', part) and _SEPARATOR.search(part))


def without_full_stop(text: str) -> str:
    """Prose ends an answer with one. That of an ellipsis or an initial stays."""
    return text if re.search(r"(?:\.|\b[^\W\d])\.\Z", text[-3:]) else text.removesuffix(".")


def spellings_in_prose(answer: str) -> list[str]:
    return spellings_of(without_full_stop(answer))


def spellings_of(answer: str) -> list[str]:
    """`[Александр] Пушкин` is right with or without what stands in brackets."""
    forms = (re.sub(r"\[([^\[\]]*)\]", r"\1", answer), _OPTIONAL.sub("", answer))
    return [" ".join(form.split()) for form in forms]
