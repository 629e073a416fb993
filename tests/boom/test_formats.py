import base64
import html
import json
import os
from datetime import time
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from console.boom import export
from console.boom.formats.detecting import read_questions
from console.importing.reading import report
from console.importing.text import tidy
from runtime.kinds.boom.question_sets import as_stored
from scenarios.boom.quiz import Question, question_faults
from tests.importing.files import delimited, workbook
from tests.support.server import run_smena

# The text, the answers, and the index of the right one.
QUESTIONS = [
    ("Какой тег задаёт абзац?", ["<b>", "<p>", "<a>"], 1),
    ('Кто сказал: "Ёжики, вперёд; 100%"?', ["Сова", "Їжак", "Лис & Ко", "Крот"], 3),
    ("Сколько будет 2 + 2?", ["4", "22"], 0),
]
HEADER = ["Вопрос", "Ответ 1", "Ответ 2", "Ответ 3", "Ответ 4", "Правильный ответ"]


def read(content):
    return report(read_questions, content.encode() if isinstance(content, str) else content, "en")


def gist(items):
    """Without the order of the answers, which some formats do not keep."""
    return [(item["text"], sorted((each["text"], each["correct"]) for each in item["answers"])) for item in items]


def right_answers(content):
    return [next(each["text"] for each in item["answers"] if each["correct"]) for item in read(content)["items"]]


def problems(content):
    return [f"{problem['where']}: {problem['message']}" for problem in read(content)["problems"]]


ITEMS = [
    {"text": text, "answers": [{"text": answer, "correct": index == right} for index, answer in enumerate(answers)]}
    for text, answers, right in QUESTIONS
]


def rows(key=lambda answers, right: right + 1):
    return [[text, *answers, *[""] * (4 - len(answers)), key(answers, right)] for text, answers, right in QUESTIONS]


def boom_json():
    entries = [
        {"question": text, "level": 1}
        | {
            f"answer{n + 1}": {"result": n == right, "value": int(a) if a.isdigit() else a}
            for n, a in enumerate(answers)
        }
        for text, answers, right in QUESTIONS
    ]
    return json.dumps(entries, ensure_ascii=False, indent=2)


def trivia_json(encode):
    results = [
        {
            "type": encode("multiple"),
            "question": encode(text),
            "correct_answer": encode(answers[right]),
            "incorrect_answers": [encode(answer) for answer in answers if answer != answers[right]],
        }
        for text, answers, right in QUESTIONS
    ]
    return json.dumps({"response_code": 0, "results": results})


def aiken(letters, key):
    return "\n".join(
        "\n".join([text, *map("{}) {}".format, letters, answers), f"{key}: {letters[right]}\n"])
        for text, answers, right in QUESTIONS
    )


def gift():
    return "\n\n".join(
        f"// a remark\n::Title::{text} {{\n"
        + "".join(f"{'~='[n == right]}{a}#feedback\n" for n, a in enumerate(answers))
        + "}"
        for text, answers, right in QUESTIONS
    )


KAHOOT = [
    [],
    [None, "Quiz template"],
    [
        None,
        "Question - max 120 characters",
        *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
        "Time limit (sec) – 5, 10",
        "Correct answer(s) - choose at least one",
    ],
    *([number, *row[:5], 20.0, float(row[5])] for number, row in enumerate(rows(), start=1)),
    [4],
]
QUIZIZZ = [
    [
        "Question Text",
        "Question Type",
        *(f"Option {n}" for n in range(1, 6)),
        "Correct Answer",
        "Time in seconds",
        "Answer explanation",
    ],
    ["Text of the question\n\n(required)", "Question Type\n\n(default is Multiple Choice)", "Text for option 1"],
    *([row[0], "Multiple Choice", *row[1:5], "", row[5], 30, "Because"] for row in rows()),
]
BLOOKET = [
    ["Blooket\nImport Template", *[""] * 9],
    [
        "Question #",
        "Question Text",
        "Answer 1",
        "Answer 2",
        "Answer 3\n(Optional)",
        "Answer 4\n(Optional)",
        "Time Limit (sec)\n(Max: 300 seconds)",
        "Correct Answer(s)\n(Only include Answer #)",
        "",
        "",
    ],
    *([number, *row[:5], 20, row[5]] for number, row in enumerate(rows(), start=1)),
    [4, *[""] * 9],
]
TEXTS = {
    "boom": boom_json(),
    "script": "// The tasks\nconst tasks = `" + boom_json().replace("\\", "\\\\") + "`;\nalert(`never run`);",
    "typed by hand": "// Mine\n" + boom_json().replace("}\n]", "}, // the last\n]"),
    "script with a list": f"let tasks = {boom_json()};",
    "trivia with entities": trivia_json(html.escape),
    "trivia with percents": trivia_json(quote),
    "trivia in base64": trivia_json(lambda text: base64.b64encode(text.encode()).decode()),
    "game file": json.dumps({"kind": "boom", "questions": ITEMS}),
    "aiken": aiken("ABCD", "ANSWER"),
    "aiken in Russian": aiken("абвг", "Ответ"),
    "gift": gift(),
}
TABLES = {
    "numbers": [HEADER, *rows()],
    "numbers as 1.0": [HEADER, *rows(lambda _, right: f"{right + 1}.0")],
    "letters": [["question", *"ABCD", "ANSWER"], *rows(lambda _, right: "abcd"[right])],
    "Cyrillic letters": [
        ["Питання", *(f"Варіант {x}" for x in "АБВГ"), "Правильна відповідь"],
        *rows(lambda _, right: "АБВГ"[right]),
    ],
    "texts": [HEADER, *rows(lambda answers, right: answers[right].upper())],
    "columns backwards": [row[::-1] for row in [HEADER, *rows()]],
    "unnumbered answers": [["Question", *["Answer"] * 4, "Correct"], *rows()],
    "right and wrong": [
        ["Question", "Correct answer", *(f"Incorrect answer {n}" for n in (1, 2, 3))],
        *([text, answers[right], *answers[:right], *answers[right + 1 :]] for text, answers, right in QUESTIONS),
    ],
    "Kahoot": KAHOOT,
    "Quizizz": QUIZIZZ,
    "Blooket": BLOOKET,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("name", TEXTS)
def test_every_text_format_gives_the_same_questions(name, encoding):
    found = read(TEXTS[name].replace("\n", "\r\n").encode(encoding))
    assert (gist(found["items"]), found["problems"]) == (gist(ITEMS), [])


@pytest.mark.parametrize(
    "save",
    [workbook, delimited, lambda rows: delimited(rows, ";", "cp1251"), lambda rows: delimited(rows, "\t", "utf-16")],
)
@pytest.mark.parametrize("name", TABLES)
def test_every_table_gives_the_same_questions(name, save):
    found = read(save(TABLES[name]))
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


def test_a_number_that_is_also_an_answer_follows_its_column_or_is_queried():
    sums = ["2 + 1?", 2, 3, 4, 5, 3]
    assert right_answers(delimited([HEADER, sums, ["Sky?", "red", "blue", "", "", 2]])) == ["4", "blue"]
    assert right_answers(delimited([HEADER, sums, ["Sky?", "red", "blue", "", "", "blue"]])) == ["3", "blue"]
    assert right_answers(delimited([[*HEADER[:5], "Right answer text"], sums])) == ["3"]
    assert right_answers(delimited([[*HEADER[:5], "Right answer number"], sums])) == ["4"]
    assert problems(delimited([HEADER, sums]))[0].startswith("row 2: “3” may be an answer’s text or its place")


def test_a_cyrillic_letter_among_latin_ones_is_queried():
    table = [HEADER, ["One?", *"wxyz", "D"], ["Two?", *"wxyz", "В"]]
    assert problems(delimited(table)) == ["row 3: “В” may be a Latin or a Cyrillic letter. Write the answer’s number."]


def test_each_bad_row_is_named_and_other_types_are_skipped():
    table = [
        ["Question", "Question type", "A", "B", "C", "Correct"],
        ["Gap?", "", "x", "", "z", "C"],
        ["Empty?", "", "x", "", "z", "B"],
        ["None?", "", "x", "y", "z", ""],
        ["", "", "x", "y", "z", "1"],
        ["Two?", "Checkbox", "x", "y", "z", "1, 3"],
        ["Why?", "Open-Ended", "", "", "", ""],
    ]
    assert right_answers(workbook(table)) == ["z"]
    assert problems(workbook(table)) == [
        "row 3: The right answer is given as “B”, but there is no such answer.",
        "row 4: The right answer is not given.",
        "row 5: The question has no text.",
        "row 6: Skipped: this question has several right answers.",
        "row 7: Skipped: this is not a question with a choice of answers.",
    ]


@pytest.mark.parametrize("lacking", ["Question", "Answer 2", "Right answer"])
def test_a_header_that_lacks_a_column_is_told_which(lacking):
    header = [name for name in ("Question", "Answer 1", "Answer 2", "Right answer") if name != lacking]
    assert problems(delimited([["My quiz"], header, ["a", "b", "c"]])) == [
        f"row 2: The header has no column “{lacking}”."
    ]


def test_a_script_gives_every_list_that_is_not_commented_out():
    first, second, third = (json.dumps([entry]) for entry in json.loads(boom_json()))
    script = f"// const old = `{first}`;\n/* `{first}` */\nconst easy = `{second}`;\nconst hard =\n`{third}`;"
    assert read(script) == {"items": ITEMS[1:], "problems": []}
    assert problems(script.replace('"value": 22', '"value" 22'))[0].startswith("line 5: The JSON breaks")


def test_json_faults_carry_the_question_number():
    entries = json.loads(boom_json())
    entries[0]["answer1"]["result"] = True
    entries[2]["answer2"] = {"result": False}
    assert problems(json.dumps([*entries, 5])) == [
        "question 1: Exactly one answer must be marked as right, and this question has 2.",
        "question 3: “value” is missing, or holds the wrong kind of value.",
        "question 4: “question” is missing, or holds the wrong kind of value.",
    ]


def test_gift_gaps_truths_escapes_and_markup():
    text = (
        "$CATEGORY: sums\n\n{~Two =One} is odd.\n\nЗемля круглая.{T}\n\nIs 1 \\= 2? {=no \\{never\\} ~%50%maybe}\n\n"
        "[html]<p>Which is &lt;b&gt;?</p>{=<p>bold</p> ~<i>}\n\nWho? {=cat}\n\nSum? {#4}\n\nPair {=a -> b =c -> d}\n"
    )
    assert [item["text"] for item in read(text)["items"]] == [
        "_____ is odd.",
        "Земля круглая.",
        "Is 1 = 2?",
        "Which is <b>?",
    ]
    assert right_answers(text) == ["One", "Правда", "no {never}", "bold"]
    assert [(each["where"], each["skipped"]) for each in read(text)["problems"]] == [
        (f"line {n}", True) for n in (11, 13, 15)
    ]


def test_an_aiken_question_may_begin_with_an_initial():
    assert read("А. С. Пушкин написал:\nА) Руслана\nБ) Муму\nОтвет: А")["items"][0]["text"] == "А. С. Пушкин написал:"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("Dear diary", "not recognised"), ("[]", "no questions"), ('{"a": 1}', "must be a list")],
)
def test_a_file_with_no_questions_says_so(text, cause):
    assert cause in problems(text)[0]


words = st.text(min_size=1, max_size=12).map(tidy).filter(bool) | st.sampled_from(
    ["=1+1", "007123", "2", "1.0", "B", "<p>", "#N/A"]
)


@st.composite
def any_question(draw):
    answers = draw(st.lists(words, min_size=2, max_size=6))
    right = draw(st.integers(0, len(answers) - 1))
    return {"text": draw(words), "answers": [{"text": text, "correct": n == right} for n, text in enumerate(answers)]}


@pytest.mark.parametrize("write", [export.as_json, export.as_workbook])
@given(items=st.lists(any_question(), min_size=1, max_size=4), language=st.sampled_from(["ru", "uk", "en"]))
def test_export_then_import_gives_the_same_set(write, items, language):
    found = read(write(as_stored(items), language))
    assert (found["items"], found["problems"]) == (items, [])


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


def test_a_right_answer_beside_other_numbers_is_not_taken_for_a_place():
    body = "Ног у курицы?;2;4;6;8\nСердец у осьминога?;3;1;2;8"
    assert right_answers(f"Вопрос;Правильный ответ;Ответ 2;Ответ 3;Ответ 4\n{body}") == ["2", "3"]
    [fault] = problems(f"Вопрос;Правильный ответ;Вариант 1;Вариант 2;Вариант 3\n{body}")
    assert "themselves or their places" in fault


def test_a_column_counted_from_zero_and_two_answers_made_into_a_decimal_are_named():
    zero, decimal = problems("Question;A;B;Right answer number\nOne?;x;y;0\nTwo?;x;y;1.2")
    assert ("counted from 1" in zero, "several right answers" in decimal) == (True, True)


def test_raised_and_lowered_text_in_moodles_html_keeps_its_meaning():
    [item] = read("[html]2<sup>3</sup> H<sub>2</sub>O x<sup>n</sup>? {=a ~b}")["items"]
    assert item["text"] == "2³ H₂O x^(n)?"


def test_aiken_with_the_usual_russian_key():
    assert right_answers("Сколько?\nА) один\nБ) два\nПравильный ответ: Б") == ["два"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.5, "# ?/?", "1/2"),
        (1.25, "# ?/?", "1 1/4"),
        (3.14159, "0.00", "3.14"),
        (4, "0.0", "4"),
        (time(12, 30), "h:mm", "12:30"),
    ],
)
def test_a_workbooks_number_reads_as_its_author_saw_it(value, number_format, shown):
    book = Workbook()
    book.active.append(["Question", "A", "B", "Right answer number"])
    book.active.append(["Which?", value, "other", 1])
    book.active["B2"].number_format = number_format
    book.save(saved := BytesIO())
    assert right_answers(saved.getvalue()) == [shown]


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ("Capital of Peru?,Lima,Lima,1,", "“Lima” is both the right answer and a wrong one"),
        ("Кто изображён на этой картинке?,Сова,Ёж,1,", "need a picture"),
        ("Which bird is it?,Owl,Crow,1,https://pictures.test/owl.png", "need a picture"),
        ("??? ????? ?????,????,????,1,", "lost its letters"),
        ("Capital of Ukraine?,Kyiv,?????,1,", "lost its letters"),
        ("Really???,a,A,1,", None),
        ("What is null ?? 5?,5,<img>,1,", None),
    ],
)
def test_a_doubtful_question_is_kept_with_a_notice(row, doubt):
    found = read(f"Question,Answer 1,Answer 2,Right answer,Image link\n{row}")
    assert (len(found["items"]), found["problems"]) == (1, [])
    notices = [(notice["where"], doubt in notice["message"]) for notice in found.get("notices", [])]
    assert notices == ([("row 2", True)] if doubt else [])
