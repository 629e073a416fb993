import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios.boom.quiz import Question, question_faults
from tests.importing.files import delimited, workbook
from tests.questions.formats.questions import (
    HEADER,
    ITEMS,
    KAHOOT,
    TABLES,
    TEXTS,
    asked,
    gist,
    notices,
    problems,
    read,
    right_answers,
    rows,
)
from tests.support.server import run_smena


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("name", TEXTS)
def test_every_text_format_gives_the_same_questions(name, encoding):
    found = read(TEXTS[name].replace("\n", "\r\n").encode(encoding))
    assert (gist(found["items"]), found["problems"]) == (gist(ITEMS), [])


def test_every_sample_gives_its_expected_result():
    if not (samples := os.environ.get("SMENA_SAMPLES")):
        pytest.skip("SMENA_SAMPLES is not set")
    folder = Path(samples) / "questions"
    for expected in json.loads((folder / "expected.json").read_text("utf-8")):
        content = (folder / expected["file"]).read_bytes()
        pairs = [
            {"question": i["text"], "answer": a}
            for i, a in zip(read(content)["items"], right_answers(content), strict=True)
        ]
        assert (len(pairs), pairs[0], pairs[-1]) == (expected["count"], expected["first"], expected["last"])
    faults = read((folder / "aiken-errors.txt").read_bytes())["problems"]
    assert [fault["where"] for fault in faults] == [f"line {number}" for number in (3, 5, 7, 18)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("Dear diary", "not recognised"), ("[]", "no questions"), ('{"a": 1}', "must be a list")],
)
def test_a_file_with_no_questions_says_so(text, cause):
    assert cause in problems(text)[0]


SOUND_FILES = [*(text.encode() for text in TEXTS.values()), *map(delimited, TABLES.values()), workbook(KAHOOT)]
splinters = st.binary(max_size=4) | st.sampled_from([*'{}[]"\\,;\t\n=~#%`0ß²', "null", "1e999", "\\ud800", "%FF"]).map(
    str.encode
)


@st.composite
def damaged_file(draw):
    content = bytearray(draw(st.sampled_from(SOUND_FILES)))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.integers(0, 12))] = draw(splinters)
    return bytes(content)


@settings(max_examples=600)
@given(st.binary() | st.text().map(str.encode) | damaged_file())
def test_any_input_gives_sound_questions_or_problems(content):
    found = read(content)
    assert found["items"] or found["problems"]
    assert not any(list(question_faults(Question(**item))) for item in found["items"])
    assert json.loads(json.dumps(found, ensure_ascii=False).encode()) == found


def test_the_check_command_prints_json_and_tells_by_its_status(tmp_path):
    (good := tmp_path / "good.csv").write_bytes(delimited([HEADER, *rows()], ";", "cp1251"))
    (bad := tmp_path / "bad.csv").write_bytes(delimited([HEADER, *rows(), ["Why?", "x", "y", "", "", 9]]))
    done = run_smena("check", "questions", good, "--json", SMENA_DATA=str(tmp_path / "data"))
    assert (done.returncode, json.loads(done.stdout)) == (0, {"items": ITEMS, "problems": []})
    done = run_smena("check", "questions", bad)
    assert done.returncode == 1
    assert "1. Какой тег задаёт абзац? → <p>" in done.stdout
    assert "row 5: The right answer is given as “9”" in done.stdout
    done = run_smena("check", "questions", tmp_path / "missing", "--json")
    assert (done.returncode, json.loads(done.stdout)["items"]) == (1, [])
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ("Capital of Peru?,Lima,Lima,1,", "“Lima” is both the right answer and a wrong one"),
        ("Кто изображён на этой картинке?,Сова,Ёж,1,", "need a picture"),
        ("Which bird is it?,Owl,Crow,1,https://pictures.test/owl.png", "need a picture"),
        ("??? ????? ?????,????,????,1,", "lost its letters"),
        ("Capital of Ukraine?,Kyiv,?????,1,", "lost its letters"),
        ("Half of 1?,0.5,#DIV/0!,1,", "a formula fails"),
        ("Really???,a,A,1,", None),
        ("What is null ?? 5?,5,<img>,1,", None),
    ],
)
def test_a_doubtful_question_is_kept_with_a_notice(row, doubt):
    found = read(f"Question,Answer 1,Answer 2,Right answer,Image link\n{row}")
    assert (len(found["items"]), found["problems"]) == (1, [])
    notices = [(notice["where"], doubt in notice["message"]) for notice in found.get("notices", [])]
    assert notices == ([("row 2", True)] if doubt else [])


@pytest.mark.parametrize(
    "content",
    [
        "Question,A,B,Right answer\nWho?,owl,bat,A\nWhat?,pen,ink,A\nwho?,Bat,Owl,B",
        "1. Who?\na) owl +\nb) bat\n2. What?\na) pen +\nb) ink\n3. Who?\na) owl +\nb) bat",
        "Who? {=owl ~bat}\n\nWhat? {=pen ~ink}\n\nWho?  {~bat =owl}",
    ],
)
def test_a_question_that_stands_twice_is_kept_once_with_a_notice(content):
    assert asked(content) == ["Who? | =owl | bat", "What? | =pen | ink"]
    assert ["stands twice" in notice for notice in notices(content)] == [True]


def test_the_same_words_with_other_answers_are_another_question():
    content = "Odd one? {=owl ~bat}\n\nOdd one? {=pen ~ink}\n\nOdd one? {~owl =bat}"
    assert len(asked(content)) == 3
    assert notices(content) == ["line 5: Check this: the same question has another right answer. See line 1."]
