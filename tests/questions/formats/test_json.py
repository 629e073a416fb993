import json

from tests.questions.formats.questions import ITEMS, boom_json, problems, read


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
