"""A question, its answers, and a line `ANSWER: B` or a mark on the right one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from console.importing.reading import Reading, line, spot
from console.importing.text import tidy
from console.questions.formats import marks
from console.questions.formats.common import OTHER_TYPE, SEVERAL_RIGHT, add_question, keeps_every_type
from console.questions.formats.details import read_details
from console.questions.formats.lists.answer_sheet import AnswerSheet, answer_sheets
from console.questions.formats.lists.grouping import Draft, group
from console.questions.formats.lists.keys import Meant, meant_by
from console.questions.formats.lists.lines import LONGEST_SPLIT, Line, read_lines
from console.questions.formats.lists.typed_lines import remarks_of, with_typed_answers
from console.questions.formats.marks import Option
from console.questions.formats.right_answers import Unclear
from console.questions.formats.typed import add_typed, spellings_in_prose, without_full_stop
from scenarios.contract import Json
from scenarios.refusals import Text

LINES_SAMPLED = 3000


def fits(text: str) -> bool:
    """Beyond doubt: it has lettered answers and lines that name the right ones."""
    return any(draft.key and draft.options and draft.options[0][0].label for draft in _opening(text))


def may_fit(text: str, *, every_type: bool = False) -> bool:
    if every_type and next(answer_sheets(text, every_type=True), None):
        return True
    return any(draft.stem and draft.is_answered for draft in _opening(text, every_type=every_type))


def _opening(text: str, *, every_type: bool = False) -> Iterator[Draft]:
    return _drafts(list(islice(read_lines(text), LINES_SAMPLED)), every_type)


def _drafts(lines: list[Line], every_type: bool) -> Iterator[Draft]:
    return group(with_typed_answers(lines) if every_type else lines)


def read(text: str, reading: Reading) -> None:
    every_type = keeps_every_type(reading)
    sheets = list(answer_sheets(text, every_type=every_type))
    on_sheets = {number for sheet in sheets for number in range(sheet.first_line, sheet.last_line + 1)}
    drafts = list(_drafts([each for each in read_lines(text) if each.number not in on_sheets], every_type))
    keys = dict(_keys_from_sheets(drafts, sheets, reading))
    source = text.split("\n")
    for index, (draft, following) in enumerate(zip_longest(drafts, drafts[1:])):
        first, last = (draft.above or draft.lines)[0].number, draft.lines[-1].number
        passage = Text("lines %(first)s–%(last)s", first=first, last=last) if last > first else line(first)
        where, written = _where(draft, following), tidy("\n".join(source[first - 1 : last]))
        if keeps_every_type(reading) and (title := _round_title(draft)):
            reading.rounds.begin(title.whole.lstrip("# ").rstrip(".:"))
        if (typed := reading.mended(passage, [written], also=[where])) is not None:
            for each in [draft] if typed == [written] else _drafts(list(read_lines(typed[0])), every_type):
                if every_type:
                    each = replace(each, above=[above for above in each.above if above is not _round_title(each)])
                _read_draft(each, keys.get(index), where, draft.lines[0].number, reading)


def _round_title(draft: Draft) -> Line | None:
    titles = (each for kind in ("round", "heading") for each in reversed(draft.above) if each.kind == kind)
    return next(titles, None)


def choice_in(text: str, key: str, *, may_be_bare: bool = False) -> tuple[str, list[tuple[str, bool]]] | None:
    """The question and its answers, if a text ends in a list of them and the key names some."""
    if len(text) > LONGEST_SPLIT or not key:
        return None
    draft, *others = group(list(read_lines(f"Question: {text}\nAnswer: {' '.join(key.split())}")))
    draft = _with_bare_options(draft) if may_be_bare else draft
    if others or len(draft.options) < 2 or not draft.key:
        return None
    try:
        options = _options(draft)
        meant = meant_by(key, options)
    except Unclear:
        return None
    return None if meant.doubt else (_stem(draft), _answers(options, meant))


def _where(draft: Draft, following: Draft | None) -> Text:
    """As in Moodle, a missing `ANSWER:` line is noticed where the next question begins."""
    if draft.key and draft.stem and draft.options:
        return line(draft.key.number)
    is_unanswered = draft.stem and draft.options and not any(_option(lines).marks for lines in draft.options)
    # That line must be no place of the next question's own, or a mend would go to the wrong one.
    if is_unanswered and following and spot(_where(following, None)) != spot(line(following.lines[0].number)):
        return line(following.lines[0].number)
    return line(draft.lines[0].number)


def options_in(cell: str) -> list[Option]:
    """The answers in a table's cell, if it holds nothing but a list of them."""
    draft, *others = group(list(read_lines(f"?\n{cell}")))
    if others or len(draft.stem) > 1 or len(draft.options) < 2:
        return []
    options = _options(draft)
    texts = _without_list_commas([option.written for option in options])
    return [replace(option, written=text) for option, text in zip(options, texts, strict=True)]


def _keys_from_sheets(drafts: list[Draft], sheets: list[AnswerSheet], reading: Reading) -> Iterator[tuple[int, str]]:
    """A sheet serves the questions since the one before it. Where rounds repeat the numbers, they pair in order."""
    index = 0
    for sheet in sheets:
        asked: defaultdict[str, list[int]] = defaultdict(list)
        given = defaultdict(list)
        while index < len(drafts) and drafts[index].lines[0].number < sheet.first_line:
            if (numbered := drafts[index].numbered) or drafts[index].options:
                asked[numbered.label if numbered else str(len(asked) + 1)].append(index)
            index += 1
        for number, key in sheet.keys:
            given[number].append(key)
        for number, keys in given.items():
            if len(keys) == len(asked[number]):
                yield from zip(asked[number], keys, strict=True)
            else:
                reason = Text("it is unclear to which question the right answer %(number)s belongs.", number=number)
                reading.skip(line(sheet.first_line), reason)


def _with_bare_options(draft: Draft) -> Draft:
    """Answers with no letters are the lines under the one that asks, if the key names one of them."""
    asking = [at for at, each in enumerate(draft.stem) if each.whole.endswith(("?", ":", "…"))]
    if draft.options or not draft.key or not asking or len(rest := draft.stem[asking[-1] + 1 :]) < 2:
        return draft
    bare = [[replace(each, label="", body=replace(each.body, plain=each.whole, spans=()))] for each in rest]
    return replace(draft, stem=draft.stem[: asking[-1] + 1], options=bare)


def _read_draft(written: Draft, listed_key: str | None, where: Text, first: int, reading: Reading) -> None:
    draft, every_type = _with_bare_options(written), keeps_every_type(reading)
    key = draft.key.body.plain if draft.key else None
    if not draft.stem:
        reading.fault(where, Text("This line belongs to no question."))
    elif every_type and (answer := key or listed_key) and not written.options and not _names_one(answer, draft):
        _read_typed(written, answer, where, reading)
    elif not draft.options and every_type and draft.key:
        reading.fault(where, Text("The right answer is not given."))
    elif not draft.options:
        reading.skip(where, OTHER_TYPE if draft.key or listed_key else Text("this text has no answers."))
    else:
        try:
            options = _options(draft)
            meant = _right_answer(key, listed_key, options)
        except Unclear as unclear:
            reading.fault(where, unclear.message)
            return
        if not meant.indexes:
            reading.fault(
                where,
                Text(
                    "The question from line %(number)s has no right answer. Add a line such as “Answer: B”.",
                    number=first,
                ),
            )
        elif len(meant.indexes) > 1 and not every_type:
            reading.skip(where, SEVERAL_RIGHT)
        else:
            doubts = [*filter(None, [meant.doubt]), *_layout_doubts(draft)]
            details = _details(draft, where, reading) if every_type else None
            add_question(reading, where, _stem(draft), _answers(options, meant), doubts=doubts, details=details)


def _answers(options: list[Option], meant: Meant) -> list[tuple[str, bool]]:
    texts = _without_list_commas(marks.texts(options, *meant.indexes))
    return [(text, at in meant.indexes) for at, text in enumerate(texts)]


def _names_one(key: str, draft: Draft) -> bool:
    """Otherwise the bare lines under a question are more of its text."""
    try:
        return bool(draft.options and meant_by(key, _options(draft)).indexes)
    except Unclear:
        return False


def _read_typed(draft: Draft, answer: str, where: Text, reading: Reading) -> None:
    remarks = remarks_of(draft)
    add_typed(
        reading,
        where,
        _stem(draft),
        spellings_in_prose(answer.removesuffix(")") if "(" not in answer else answer),
        accepted=without_full_stop(remarks.get("accepted", "")),
        rejected=without_full_stop(remarks.get("rejected", "")),
        details=_details(draft, where, reading),
        doubts=_layout_doubts(draft),
    )


def _details(draft: Draft, where: Text, reading: Reading) -> Json:
    remarks = remarks_of(draft)
    time, points = (remarks.get(name, "").rstrip(".") for name in ("time", "points"))
    return read_details(reading, where, comment=remarks.get("comment", ""), time=time, points=points)


def _options(draft: Draft) -> list[Option]:
    """In their labels' order, which differs from the lines' where they are set in columns."""
    written = draft.options
    labels = [lines[0].label.upper() for lines in written if lines[0].label]
    if len(set(labels)) < len(labels):
        raise Unclear(Text("Two answers have the same letter or number."))
    if labels and len({label.isascii() for label in labels}) == 1 and "С" not in labels:
        written = sorted(written, key=lambda lines: _rank(lines[0].label))
    return [_option(lines) for lines in written]


def _rank(label: str) -> int:
    return int(label) if label.isdecimal() else "ABCDEFGHАБВГҐДЕЄЖЗ".find(label.upper())


def _option(lines: Sequence[Line]) -> Option:
    first, *more = lines
    option = Option.of(first.body, first.label, first.marks)
    return replace(option, written=" ".join([option.written, *(each.whole for each in more)]))


def _right_answer(key: str | None, listed_key: str | None, options: list[Option]) -> Meant:
    """A key outweighs a mark, which may be mere decoration."""
    keys = [meant_by(each, options) for each in (key, listed_key) if each is not None]
    if not keys:
        return Meant(marks.marked(options))
    if keys[0].indexes != keys[-1].indexes:
        raise Unclear(Text("The list of right answers gives another answer than the question does."))
    try:
        marked = marks.marked(options)
    except Unclear:
        marked = []
    if len(marked) == 1 and marked != keys[0].indexes:
        text = Text(
            "Check this: “%(answer)s” is marked, but another answer is named as right.",
            answer=options[marked[0]].written[:80],
        )
        return Meant(keys[0].indexes, text)
    return keys[0]


def _without_list_commas(texts: list[str]) -> list[str]:
    """`a) red; b) blue.`"""
    *others, last = texts
    if not others or not all(re.search(r"[^;,][;,]\Z", text) for text in others) or last.endswith((";", ",")):
        return texts
    bare = [*(text[:-1] for text in others), last.removesuffix(".")]
    return bare if len(set(bare)) == len(bare) else texts


def _stem(draft: Draft) -> str:
    first, *more = draft.stem
    text = first.body.plain if first is draft.numbered or first.kind == "heading" else first.whole
    return (text + "".join(("\n\n" if each.after_gap else "\n") + each.whole for each in more)).strip()


def _layout_doubts(draft: Draft) -> Iterator[Text]:
    if draft.above:
        heading = " ".join(each.whole.lstrip("# ") for each in draft.above)
        yield Text("“%(text)s” above it is taken for a heading, and left out.", text=heading[:120])
    # With no number or empty line before it, its first line may be a remark on the question above.
    is_joined = any(each.after_gap for each in draft.stem[1:]) or (draft.stem[1:] and not draft.stem[0].after_gap)
    if is_joined and not draft.numbered:
        yield Text("Check this: several paragraphs are read as one question.")
    if long := next((lines for lines in draft.options if lines[1:]), None):
        yield Text("Check this: “%(text)s” is read as part of the answer above it.", text=long[1].whole[:80])
