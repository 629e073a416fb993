"""Which answer a line such as `Answer: B` means, and the list of right answers that may end a file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from console.questions.formats.common import AS_LATIN, no_such_answer
from console.questions.formats.lists.lines import REMARK_WORDS, places
from console.questions.formats.marks import Option
from console.questions.formats.right_answers import Unclear, place_or_text
from scenarios.refusals import Text

_LABELLED = re.compile(
    r"(?:(?:option|вариант|варіант) )?[(\[]?(\d{1,2}|\w)(?:\s*([-–—.):\],]+|(?=\())|\s|\Z)\s*(.*)", re.I
)
_SEVERAL = re.compile(r"\w\)?(?:(?:\s*[,;+]\s*|\s+(?:(?:and|и|і|й|та)\s+)?)\w\)?)+\.?")
_REMARK = re.compile(rf"[\s(]{REMARK_WORDS}\s*:.*", re.IGNORECASE)


class Meant(NamedTuple):
    """More than one index is a question of another type."""

    indexes: list[int]
    doubt: Text | None = None


def meant_by(key: str, options: Sequence[Option]) -> Meant:
    """The key is an answer's label, its text, or both."""
    if not (key := _REMARK.sub("", key).strip()):
        raise Unclear(Text("The right answer is not given."))
    by_text = _by_text(key, options)
    label, sign, rest = found.groups("") if (found := _LABELLED.fullmatch(key)) else ("", "", "")
    by_label = list(_by_label(label, options))
    if by_label and not rest:
        return _bare_label(label, by_label, by_text, options)
    if by_text is not None:
        return Meant([by_text])
    if _SEVERAL.fullmatch(key) and all(len(each) == 1 or each in "та" for each in re.findall(r"[^\Wand]+", key)):
        several = [index for each in re.findall(r"\b\w\b", key) for index in list(_by_label(each, options))[:1]]
        if len(several) > 1 and _by_text(rest, options) != several[0]:
            return Meant(several)
    if by_label and (meant := _label_and_text(key, by_label, sign, rest, options)):
        return meant
    if (explained := _by_text(re.split(r"[.,;]\s|\s[(–—-]", key)[0], options)) is not None:
        return Meant([explained], _read_as(key, options[explained]))
    raise Unclear(no_such_answer(key))


def _bare_label(label: str, by_label: list[int], by_text: int | None, options: Sequence[Option]) -> Meant:
    own_kind = any(option.label and option.label.isdecimal() == label.isdecimal() for option in options)
    if not own_kind and by_text is not None:
        return Meant([by_text])
    if not own_kind and label.isdecimal() and all(option.written.isdecimal() for option in options):
        raise Unclear(no_such_answer(label))
    right = options[by_label[0]]
    if by_text not in (None, by_label[0]):
        return Meant(by_label[:1], place_or_text(label, right.written))
    return Meant(by_label[:1], _read_as(label, right) if len(by_label) > 1 else None)


def _label_and_text(key: str, by_label: list[int], sign: str, rest: str, options: Sequence[Option]) -> Meant | None:
    if (by_text := _by_text(rest, options)) in by_label:
        return Meant([by_text])
    if not sign and not rest.startswith("("):
        return None  # «в лесу», "a bird"
    if by_text is not None:
        raise Unclear(Text("In “%(value)s” the letter and the text name different answers.", value=key[:80]))
    if _plain(rest).startswith(f"{_plain(options[by_label[0]].unsigned)} "):
        return Meant(by_label[:1])
    is_initial = sign == "." and key[0].isupper() and len(rest.split()) <= 3
    is_number = key[0].isdecimal() and key[2:3].isdecimal()
    return None if is_initial or is_number else Meant(by_label[:1], _read_as(key, options[by_label[0]]))


def _by_label(label: str, options: Sequence[Option]) -> Iterator[int]:
    """The likeliest first: a letter of the other alphabet may stand for its look-alike or for its place."""
    written = [option.label.upper() for option in options]
    if not label:
        return
    if label.upper() in written:
        yield written.index(label.upper())
        return
    looks = [each.translate(AS_LATIN) for each in written]
    look_alike = label.upper().translate(AS_LATIN)
    by_look = [looks.index(look_alike)] if look_alike in looks and label not in "bв" else []
    if label.isdecimal():
        by_place = list(places(label))
    elif any(each and each.isascii() == label.isascii() and not each.isdecimal() for each in written[1:]):
        by_place = []
    else:
        by_place = [alphabet.find(label.upper()) for alphabet in ("ABCDEF", "АБВГДЕ")]
    yield from dict.fromkeys([*by_look, *(place for place in by_place if 0 <= place < len(options))])


def _by_text(text: str, options: Sequence[Option]) -> int | None:
    for form in (str, _plain):
        same = [
            index for index, option in enumerate(options) if form(text) in map(form, (option.written, option.unsigned))
        ]
        if form(text) and same:
            return same[0] if len({options[index].written for index in same}) == 1 else None
    return None


def _plain(text: str) -> str:
    """Without letter case, and the punctuation round words."""
    words = (word.strip(".,;:!?«»“”„\"'()") for word in re.sub(r"(?<=[^\W\d])\.", ". ", text).split())
    return " ".join(filter(None, words)).casefold().replace("ё", "е")


def _read_as(key: str, option: Option) -> Text:
    return Text(
        "Check this: “%(value)s” is read as the answer “%(answer)s”.", value=key[:80], answer=option.written[:80]
    )
