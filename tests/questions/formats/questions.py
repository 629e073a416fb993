"""The same questions in every format, and short ways to look at a reading."""

import base64
import html
import json
from urllib.parse import quote

from console.importing.reading import report
from console.questions.formats.detecting import read_questions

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


def notices(content):
    return [f"{notice['where']}: {notice['message']}" for notice in read(content).get("notices", [])]


def asked(content):
    """Each question in a line, with `=` before its right answer. The file must have no problems."""
    assert problems(content) == []
    return [
        " | ".join([item["text"], *("=" * each["correct"] + each["text"] for each in item["answers"])])
        for item in read(content)["items"]
    ]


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
