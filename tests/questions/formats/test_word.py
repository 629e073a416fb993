from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.shared import RGBColor
from PIL import Image

from tests.importing.documents import Paper, bold, xml
from tests.questions.formats.questions import asked, notices, read

BEAVER, BEETLE = "Кто строит плотины? | ёж | =бобр | крот", "Сколько ног у жука? | =6 | 8"
FOREST = [("Кто строит плотины?", ["ёж", "бобр", "крот"], 1), ("Сколько ног у жука?", ["6", "8"], 0)]


@pytest.mark.parametrize(
    ("style", "pattern", "keys"),
    [("russianLower", "%2)", "абв"), ("upperLetter", "%2.", "ABC"), ("decimal", "%1.%2.", "123")],
)
def test_automatic_numbers_and_letters_are_counted(style, pattern, keys):
    paper = Paper()
    paper.document.add_heading("Наш лес")
    listed = paper.new_list(("decimal", "%1."), (style, pattern))
    for text, answers, right in FOREST:
        paper.add(bold(text), listed=listed)
        for answer in answers:
            paper.add(answer, listed=listed, depth=1)
        paper.add(bold("Ответ: "), keys[right])
    assert asked(paper.saved()) == [BEAVER, BEETLE]


def test_lists_that_begin_again_and_a_table_of_keys():
    paper = Paper()
    letters = paper.new_list(("russianUpper", "%1)"))
    for text, answers, _ in FOREST:
        paper.document.add_paragraph(text, style="List Number")
        listed = paper.restarted(letters)
        for answer in answers:
            paper.add(answer, listed=listed)
    paper.add(bold("Ответы"))
    paper.table([bold("Вопрос"), "1", "2"], [bold("Ответ"), "Б", "А"])
    assert asked(paper.saved()) == [BEAVER, BEETLE]


@pytest.mark.parametrize(
    ("usual", "marked"),
    [
        ({}, {"bold": True}),
        ({}, {"italic": True}),
        ({"bold": True}, {"bold": True, "underline": True}),
        ({"rgb": RGBColor(51, 51, 51)}, {"rgb": RGBColor(255, 0, 0)}),
        ({}, {"highlight_color": WD_COLOR_INDEX.YELLOW}),
    ],
)
@pytest.mark.parametrize("between", ["\n", "\t", " "])
def test_the_answer_that_stands_out_is_the_right_one(usual, marked, between):
    paper = Paper()
    paper.add("Наш лес").alignment = WD_ALIGN_PARAGRAPH.CENTER
    for text, answers, right in FOREST:
        runs = [(f"{between}{'абв'[n]}) {each}", marked if n == right else usual) for n, each in enumerate(answers)]
        paper.add((text, marked), *runs)
    assert asked(paper.saved()) == [BEAVER, BEETLE]


def test_bold_may_come_from_a_style_and_answers_may_have_bullets():
    paper = Paper()
    paper.add("Кто строит плотины?")
    for answer, style in (("ёж", None), ("бобр", "Strong"), ("крот", None)):
        paper.document.add_paragraph(style="List Bullet").add_run(answer, style)
    assert asked(paper.saved()) == [BEAVER]


@pytest.mark.parametrize(
    "rows",
    [
        [
            [bold("№"), bold("Вопрос"), "А", "Б", "В", "Ответ"],
            ["1", bold(FOREST[0][0]), "ёж", "бобр", "крот", bold("Б")],
        ],
        [["Question", "A", "B", "C"], [FOREST[0][0], "ёж", bold("бобр"), "крот"]],
        [["Питання", "Варіанти відповідей", "Відповідь"], [FOREST[0][0], "а) ёж\nб) бобр\nв) крот", "б"]],
        [["1", FOREST[0][0], "а) ёж\nб) бобр\nв) крот", "б"]],
        [["1.", FOREST[0][0]], ["А", "ёж"], ["Б", bold("бобр")], ["В", "крот"]],
        [[FOREST[0][0], ""], ["а) ёж", "в) крот"], [bold("б) бобр"), ""]],
    ],
)
def test_questions_in_a_table_and_under_it(rows):
    paper = Paper()
    paper.table(*rows)
    paper.add("2. Сколько ног у жука?\nа) 6\nб) 8\nОтвет: а")
    assert asked(paper.saved()) == [BEAVER, BEETLE]


def test_powers_fractions_and_tracked_changes_read_as_they_are_seen():
    paper = Paper()
    question = paper.add("2", ("3", {"superscript": True}), " × ", ("secret", {"hidden": True}))._p
    parts = "<m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den>"
    question.append(xml(f"<m:oMath><m:f>{parts}</m:f></m:oMath>"))
    question.append(xml("<w:del><w:r><w:delText>!</w:delText></w:r></w:del>"))
    question.append(xml("<w:ins><w:r><w:t>?</w:t></w:r></w:ins>"))
    paper.add("а) 4\nб) 276\nОтвет: а")
    assert asked(paper.saved()) == ["2³ × 1/2? | =4 | 276"]


def test_a_picture_is_not_lost_in_silence():
    Image.new("RGB", (2, 2)).save(picture := BytesIO(), "PNG")
    paper = Paper()
    paper.add("1. Кто это?")
    paper.document.add_picture(picture)
    paper.add("а) ёж\n", bold("б) бобр"))
    assert asked(paper.saved()) == ["Кто это? | ёж | =бобр"]
    assert "need a picture" in notices(paper.saved())[0]


def zipped(**parts):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Save the document as DOCX"),
        (lambda: b"{\\rtf1\\ansi Who?}", "Save the document as DOCX"),
        (lambda: zipped(**{"word/document.xml": "<w:document"}), "cannot be opened"),
        (lambda: zipped(**{"word/document.xml": " " * 21 * 2**20}), "too long"),
        (lambda: Paper().saved(), "not recognised"),
    ],
)
def test_a_document_that_cannot_be_read_says_why(content, cause):
    [problem] = read(content())["problems"]
    assert cause in problem["message"]
