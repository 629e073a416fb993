"""Mending a file of questions in its preview."""

import pytest

from console.importing.choices import Choices
from console.questions.import_preview import preview
from tests.importing.documents import Paper, bold


def word_file():
    paper = Paper()
    paper.add("1. One?\na) x\n", bold("b) y"), "\n2. Two?\na) x\nb) y\n3. Three?\na) x\nb) y\nAnswer: a")
    return paper.saved()


# The second question is faulty: the file, then a cell of that question and what mends it.
FILES = {
    "table": (b"Question,A,B,Right answer\nOne?,x,y,B\nTwo?,x,y,9\nThree?,x,y,A", 3, "B"),
    "list": (b"One?\na) x\nb) y +\nTwo?\na) x\nb) y\nThree?\na) x\nb) y\nAnswer: a", 0, "Two?\na) x\nb) y\nAnswer: b"),
    "keys apart": (
        b"1. One?\na) x\nb) y\n2. Two?\na) x\na) y\n3. Three?\na) x\nb) y\nKey: 1b 2b 3a",
        0,
        "Two?\na) x\nb) y",
    ),
    "gift": (b"One? {~x =y}\nTwo? {~x ~y}\nThree? {=x ~y}", 0, "Two? {~x =y}"),
    "word": (word_file(), 0, "2. Two?\na) x\n**b) y**"),
    "json": (
        b'[{"question": "One?", "correct_answer": "y", "incorrect_answers": ["x"]}, {"question": "Two?"},'
        b' {"question": "Three?", "correct_answer": "x", "incorrect_answers": ["y"]}]',
        0,
        '{"question": "Two?", "correct_answer": "y", "incorrect_answers": ["x"]}',
    ),
}


def previewed(content, **choices):
    return preview(content, [], "en", Choices(**choices))


def rights(found):
    assert found["to_store"]
    shown = found["questions"]["shown"]
    return [each["text"] + answer["text"] for each in shown for answer in each["answers"] if answer["correct"]]


@pytest.mark.parametrize("name", FILES)
def test_a_faulty_question_is_mended_or_left_out(name):
    content, column, mended = FILES[name]
    [fault] = previewed(content)["review"].faults["shown"]
    assert "Two?" in fault.cells[0][2]
    assert rights(previewed(content, cells={fault.spot: {column: mended}})) == ["One?y", "Two?y", "Three?x"]
    found = previewed(content, left_out={fault.spot})
    assert rights(found) == ["One?y", "Three?x"]
    assert rights(previewed(content, left_out={fault.spot, found["questions"]["shown"][1]["spot"]})) == ["One?y"]


def test_she_says_once_whether_numbers_are_answers_or_places():
    content = b"Question,A,B,C,D,Right answer\n2+2?,3,4,5,6,4\n1+2?,2,3,4,5,3"
    found = previewed(content)
    [doubt] = found["review"].doubts
    assert found["to_store"] is None
    assert rights(previewed(content, answers={doubt.key: "text"})) == ["2+2?4", "1+2?3"]
    assert rights(previewed(content, answers={doubt.key: "place"})) == ["2+2?6", "1+2?4"]


def test_she_says_which_column_is_which():
    content = b"Riddle me,Yes,No\nOne?,y,x"
    assert previewed(content)["review"].asks_for_columns
    headings = {"": {0: "Question", 1: "Right answer", 2: "Wrong answer"}}
    assert rights(previewed(content, header_rows={"": 1}, headings=headings)) == ["One?y"]
