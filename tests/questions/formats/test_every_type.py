import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.importing.text import tidy
from console.questions import export
from console.questions.formats.common import sameness
from runtime.question_bank.stored import as_stored
from scenarios.questions import WrittenQuestion, written_faults
from tests.importing.documents import Paper
from tests.importing.files import delimited, ods, workbook, xls
from tests.questions.formats import questions
from tests.questions.formats.every_type import BEAVER, LAKE, PACK, SHEET, SHEET_ITEMS, items, read, rounds, said

DETAILS = ("comment", "time_s", "points")


def bare(found):
    return [{key: value for key, value in item.items() if key not in DETAILS} for item in found]


def rights(item):
    return [answer["text"] for answer in item["answers"] if answer["correct"]]


@pytest.mark.parametrize("content", [*questions.TEXTS.values(), *map(delimited, questions.TABLES.values())])
def test_it_reads_all_that_the_narrower_reader_does(content):
    assert bare(items(content)) == questions.read(content)["items"]


def test_the_samples_keep_their_questions_and_gain_the_skipped_ones():
    if not (samples := os.environ.get("SMENA_SAMPLES")):
        pytest.skip("SMENA_SAMPLES is not set")
    folder = Path(samples) / "questions"
    for expected in json.loads((folder / "expected.json").read_text("utf-8")):
        found, narrow = (reader((folder / expected["file"]).read_bytes()) for reader in (read, questions.read))
        assert bare(item for item in found["items"] if "type" not in item) == narrow["items"]
        assert not any(problem["skipped"] for problem in found["problems"])
    assert all(item["time_s"] for item in items((folder / "kahoot.xlsx").read_bytes()))


@pytest.mark.parametrize("save", [delimited, lambda rows: delimited(rows, ";", "cp1251"), workbook, xls, ods])
def test_a_sheet_of_rounds(save):
    assert (items(save(SHEET)), said(save(SHEET))) == (SHEET_ITEMS, [])
    assert rounds(save(SHEET)) == [("Звери", [1, 2]), ("Карта", [3])]


@pytest.mark.parametrize(
    "header",
    [
        "Round,Question,Answer,Accepted,Rejected,Comment,Time,Points",
        "Раунд,Запитання,Відповідь,Залік,Незалік,Коментар,Час (с),Бали",
        "№ тура,Текст вопроса,Правильный ответ,Принимается,Не принимается,Пояснение,Время на ответ,Очки",
    ],
)
def test_its_headings(header):
    assert items(delimited([header.split(","), *SHEET[1:]])) == SHEET_ITEMS


def test_a_table_in_word():
    paper = Paper()
    paper.table(*([str(cell) for cell in row] for row in SHEET))
    assert items(paper.saved()) == SHEET_ITEMS


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Question,Answer\nRound 1\n{0},Бобр\nRound 2,\n{1},Байкал", [("Round 1", [1]), ("Round 2", [2])]),
        ("Round,Question,Answer\nЗвери,,\n,{0},Бобр\nКарта,,\n,{1},Байкал", [("Звери", [1]), ("Карта", [2])]),
        ("Тур 1\nВопрос,Ответ\n{0},Бобр\nТур 2\nВопрос,Ответ\n{1},Байкал", [("Тур 1", [1]), ("Тур 2", [2])]),
        ("№,Вопрос,Ответ\n1,{0},Бобр\n2,{1},Байкал\n3,,", []),
        ("{0}\tБобр\n{1}\tБайкал", []),
        ("Звери\t{0}\tБобр\nЗвери\t{1}\tБайкал", [("Звери", [1, 2])]),
    ],
)
def test_other_layouts(text, found):
    content = text.format(BEAVER["text"], LAKE["text"])
    assert (items(content), rounds(content)) == ([BEAVER, LAKE], found)


def test_a_sheet_with_no_questions_written_names_its_rows():
    assert said("Question,Answer\n,owl", "problems") == ["row 2: The question has no text."]


def test_rows_of_a_round_need_not_stand_together():
    assert rounds("Round,Question,Answer\n1,A?,a\n2,B?,b\n1,C?,c") == [("1", [1, 3]), ("2", [2])]


@pytest.mark.parametrize("name", ["", "Round "])
def test_a_rounds_number_in_other_digits_is_the_same_round(name):
    table = f"Round,Question,Answer\n{name}１,A?,a\n{name}1,B?,b\n{name}2,C?,c"
    assert rounds(table) == [(f"{name}1", [1, 2]), (f"{name}2", [3])]


def test_a_number_is_matched_exactly_unless_its_row_says_otherwise():
    content = "Question;Answer;Type\nYear?;1961;\nKeys?;88;number\nMetres?;1 642,5;число\nLegs?;many;number"
    assert [item.get("accept") or item["value"] for item in read(content)["items"]] == [["1961"], 88, 1642.5]
    assert "Taken as: Whoever gives exactly that number" in said(content)[0]
    assert said(content, "problems") == ["row 5: “many” is not a number. Write digits alone, such as 88 or 2.5."]
    assert "read as a fraction" in said('Question,Answer,Type\nMetres?,"8,848",number')[0]


@pytest.mark.parametrize(
    ("heading", "cell", "seconds"),
    [("Time", "９０", 90), ("Time", "1:30", 90), ("Время", "1 мин 30 сек", 90), ("Время, мин", "1,5", 90)],
)
def test_times(heading, cell, seconds):
    assert items(f"Question;Answer;{heading}\nWho?;Me;{cell}")[0]["time_s"] == seconds


def test_a_time_or_points_that_make_no_sense_are_named_and_the_question_stays():
    content = f"Question;Answer;Time;Points\n{BEAVER['text']};Бобр;soon;0,5"
    assert items(content) == [BEAVER]
    assert ["“soon”" in said(content)[0], "“0,5”" in said(content)[1]] == [True, True]


def test_one_sheet_mixes_every_type():
    header = "Question;Question type;Answer 1;Answer 2;Answer 3;Right answer"
    rows = ["One?;;x;y;z;2", "Two?;;x;y;z;1, 3", "Texts?;;x;y;z;x, y", "Word?;;;;;owl", "Gap?;Fill-in-the-Blank;a;b;;"]
    found = read("\n".join([header, *rows, "Mood?;Poll;good;bad;;"]))
    assert [(item.get("type"), item.get("accept") or rights(item)) for item in found["items"]] == [
        (None, ["y"]),
        ("several", ["x", "z"]),
        ("several", ["x", "y"]),
        ("typed", ["owl"]),
        ("typed", ["a", "b"]),
    ]
    assert [(each["where"], "“Mood?”" in each["message"]) for each in found["problems"]] == [("row 7", True)]


def test_gift():
    content = (
        "Keys? {#88####Fifty-two are white.}\n\nPi? {#3.142:0.001}\n\nRange? {#1..4}\n\nYear? {#=%50%1960 =1961:0}\n\n"
        "Who? {=owl#Yes =an owl =%50%bird}\n\nWhich? {~%50%owl ~%50%bat ~%-100%mole}\n\n"
        "Pair {=a -> b =c -> d}\n\nWhy? {}"
    )
    keys, *numbers, who, which = read(content)["items"]
    assert keys == {"type": "number", "text": "Keys?", "value": 88, "comment": "Fifty-two are white."}
    assert [item["value"] for item in numbers] == [3.142, 2.5, 1961]
    assert (who["accept"], which["type"], rights(which)) == (["owl", "an owl"], "several", ["owl", "bat"])
    assert [each.split(":")[0] for each in said(content) + said(content, "problems")] == [
        f"line {number}" for number in (3, 5, 13, 15)
    ]


def test_a_game_file_keeps_its_rounds():
    file = {"rounds": [{"title": "A", "questions": SHEET_ITEMS[:2]}, {"title": "B", "questions": SHEET_ITEMS[2:]}]}
    assert (items(json.dumps(file)), rounds(json.dumps(file))) == (SHEET_ITEMS, [("A", [1, 2]), ("B", [3])])


words = st.text("абZ19 ,;.=", min_size=1, max_size=8).map(lambda text: " ".join(tidy(text).split())).filter(bool)


@st.composite
def any_question(draw):
    texts = draw(st.lists(words, min_size=2, max_size=6, unique=True))
    cut = draw(st.integers(1, len(texts)))
    own = {
        "choice": {"answers": [{"text": text, "correct": n == cut - 1} for n, text in enumerate(texts)]},
        "several": {"answers": [{"text": text, "correct": n < cut} for n, text in enumerate(texts)]},
        "typed": {"accept": texts[:cut], "reject": texts[cut:]},
        "number": {"value": draw(st.sampled_from([0, -40, 2.5, 10**12, 0.00001]))},
    }
    details = draw(st.fixed_dictionaries({}, optional={"comment": words, "time_s": st.just(5), "points": st.just(0)}))
    kind = draw(st.sampled_from(sorted(own)))
    return WrittenQuestion(type=kind, text=draw(words), **own[kind], **details).as_item()


@pytest.mark.parametrize("write", [export.as_json, export.as_workbook])
@settings(max_examples=60)
@given(
    found=st.lists(any_question(), min_size=1, max_size=4, unique_by=sameness),
    language=st.sampled_from(["ru", "uk", "en"]),
)
def test_export_then_import_gives_the_same_set(write, found, language):
    assert items(write(as_stored(found), language)) == found


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.sampled_from([*PACK.split("\n"), "Вопрос 3: Ответ: я", "1. Кто? (я)", "а) ёж", "(", "Ответ: ."])))
def test_any_lines_give_sound_questions_or_problems(lines):
    found = read("\n".join(lines))
    assert found["items"] or found["problems"]
    assert not any(list(written_faults(WrittenQuestion(**item))) for item in found["items"])
    in_rounds = [number for each in found.get("settings", {}).get("rounds", []) for number in each["questions"]]
    assert sorted(in_rounds) in ([], list(range(1, len(found["items"]) + 1)))
