"""Small files, each with an oddity that real rosters and lists of questions have."""

import json
from pathlib import Path

import pytest

from console.cli.check import SUBJECTS
from console.importing.reading import report

FOLDER = Path(__file__).parent / "ordinary"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def as_expected(subject, items):
    if subject == "roster":
        people = [{"name": item["name"], "team": item["team"]} for item in items]
        return {"items": people, "logins": [item["login"] for item in items]}
    if subject == "quiz":
        return {"accept": [spelling for item in items for spelling in item["accept"]]}
    if subject == "points":
        return {"codes": [[code["value"] for code in item["codes"]] for item in items]}
    return {"items": [{"text": item["text"], **answers_of(item)} for item in items]}


def answers_of(question):
    (right,) = (answer["text"] for answer in question["answers"] if answer["correct"])
    return {"right": right, "wrong": [answer["text"] for answer in question["answers"] if not answer["correct"]]}


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["check"] in SUBJECTS])
def test_an_ordinary_file_reads_as_its_author_meant(name):
    expected = dict(EXPECTED[name])
    subject = expected.pop("check")
    found = report(SUBJECTS[subject].read, (FOLDER / name).read_bytes(), "en")
    assert found["problems"] == []
    read = as_expected(subject, found["items"])
    assert {key: read[key] for key in expected} == expected
