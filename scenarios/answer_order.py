"""Answers that speak of other answers, such as "Both A and B", and so make sense in one order only."""

import re
from collections.abc import Sequence

LATIN, CYRILLIC, DIGITS = "ABCDEF", "АБВГДЕ", "123456"

_ANSWERS = (
    r"(?:answers?|options?|choices?|statements?|ответ\w*|вариант\w*|утверждени\w|відповід\w+|варіант\w*|твердж\w+)"
)
_TRUE = r"(?:is|are|correct|right|true|wrong|false|(?:не ?)?(?:верн|правильн|вірн|подход|підход)\w*)"
_ALL_OR_NONE = (
    r"(?:all|none|both|neither|any|вс[еі]|ус[еі]|об[ае]|обид\w+|ни(?:чего|что|кто| одн?\w+)?|ні\w*|жод\w+|нет|немає?)"
)
_LISTED = (
    r"(?:above|below|these|those|them|listed|mentioned|previous|aforementioned|others"
    r"|(?:выше|ниже|вище|нижче)\w*|(?:перечисл|назван|указан|предлож|приведен|предыдущ)\w+|этого|этих|них"
    r"|(?:перелічен|перерахован|зазначен|вказан|наведен|запропонован|згадан|попередн)\w+|цього|цих)"
)
_FILLER = r"(?:of|the|two|three|из|з|із|среди|серед|здесь|тут|три|два|сразу|вместе|разом)"
_WORD = rf"(?:{_ALL_OR_NONE}|{_LISTED}|{_ANSWERS}|{_TRUE}|{_FILLER})"
# "None of the above", but not "All cats are grey", nor a bare "None".
_OF_THE_REST = re.compile(
    rf"(?=.*\b{_ALL_OR_NONE}\b)(?=.*\b(?:{_LISTED}|{_ANSWERS}|{_TRUE})\b){_WORD}(?: {_WORD})+"
    r"|both|neither|об[ае]|обид\w+|(?:и |ни )?то (?:и|ни) другое|(?:і |ні )?те (?:і|й|ні) інше"
)
_BETWEEN_LABELS = re.compile(
    rf"{_ANSWERS}|{_TRUE}|both|neither|either|only|and|or|nor|but|not|и|или|ни|только|об[ае]|і|й|та|або|ні|лише|тільки|обид\w+"
)
_LONGEST = 80


def depends_on_order(answers: Sequence[str]) -> bool:
    return any(map(speaks_of_the_rest, answers)) or bool(labels(answers))


def speaks_of_the_rest(answer: str) -> bool:
    return bool(_OF_THE_REST.fullmatch(" ".join(_words(answer))))


def names_letters(answer: str) -> bool:
    names = _named(answer)
    return bool(names) and names <= set(LATIN + CYRILLIC)


def labels(answers: Sequence[str]) -> list[str]:
    """The letters or numbers by which these answers name each other, if they do."""
    named = [_named(answer) for answer in answers]
    for alphabet in (LATIN, CYRILLIC, DIGITS):
        # In "1 and 2; 1 and 3; 2 and 3" the numbers are those of the question's own text.
        plain = {label for label, names in zip(alphabet, named, strict=False) if not names}
        look_alikes = str.maketrans(*(("AB", "АВ") if alphabet == CYRILLIC else ("АВС", "ABC")))
        for names in filter(None, named):
            if {name.translate(look_alikes) for name in names} <= plain and not _is_cyrillic(names, alphabet, answers):
                return list(alphabet[: len(answers)])
    return []


def _is_cyrillic(names: set[str], alphabet: str, answers: Sequence[str]) -> bool:
    """«А и В» beside a third answer means the first and the third, though it looks like "A and B"."""
    return alphabet == LATIN and names <= set(CYRILLIC) and "В" in names and len(answers) > 3


def _named(answer: str) -> set[str]:
    """Empty unless the answer is nothing but two labels or more, and the words that join them."""
    words = _words(answer)
    if sum(len(word) == 1 for word in words) < 2:
        return set()
    names = {word.upper() for word in words if not _BETWEEN_LABELS.fullmatch(word)}
    is_arithmetic = bool(re.search(r"\d[.,]\d|[-+*/=:<>×]", answer))
    return names if len(names) > 1 and all(len(name) == 1 for name in names) and not is_arithmetic else set()


def _words(answer: str) -> list[str]:
    return re.findall(r"\w+", answer.casefold().replace("ё", "е")) if len(answer) <= _LONGEST else []
