import pytest

from tests.questions.formats.questions import asked, read, right_answers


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


def test_raised_and_lowered_text_in_moodles_html_keeps_its_meaning():
    [item] = read("[html]2<sup>3</sup> H<sub>2</sub>O x<sup>n</sup>? {=a ~b}")["items"]
    assert item["text"] == "2³ H₂O x^(n)?"


@pytest.mark.parametrize(
    "text",
    [
        "One? {=a ~b}\nTwo? {~c =d}",
        "$CATEGORY: x\n::1:: One? {\n=a\n~b\n}\n$CATEGORY: y\n::2:: Two? {\n~c\n=d\n}",
        "// first\n::1::\nOne?\n{=a ~b} \n// second\n::2::\nTwo?\n{~c =d}",
    ],
)
def test_questions_need_no_empty_line_between_them(text):
    assert asked(text) == ["One? | =a | b", "Two? | c | =d"]


def test_a_sentence_with_two_gaps_is_not_read_as_two_questions():
    assert read("The {=sky ~sea} is\nvery {=blue ~red}.")["items"] == []


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>Add:</p><ul><li>10</li><li>20</li></ul>", "Add:\n10\n20"),
        ("<DIV>Add:</DIV> <DIV>10<BR>20</DIV>", "Add:\n10\n20"),
        ("Add:<ol><li><p>ten</p></li><li>six</li></ol>", "Add:\n1. ten\n2. six"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></table>", "1 | 2\n3 | 4"),
        ("<!-- note --><h3>Sums</h3>1&nbsp;<b>+</b> 2", "Sums\n1 + 2"),
    ],
)
def test_the_parts_of_html_do_not_run_together(markup, text):
    assert asked(f"[html]{markup} {{=a ~b}}") == [f"{text} | =a | b"]
