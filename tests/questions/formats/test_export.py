import pytest
from hypothesis import given
from hypothesis import strategies as st

from console.importing.text import tidy
from console.questions import export
from console.questions.formats.common import sameness
from runtime.question_bank.stored import as_stored
from tests.questions.formats.questions import read

words = st.text(min_size=1, max_size=12).map(tidy).filter(bool) | st.sampled_from(
    ["=1+1", "007123", "2", "1.0", "B", "<p>", "#N/A", "**a**", "All of the above"]
)


@st.composite
def any_question(draw):
    answers = draw(st.lists(words, min_size=2, max_size=6))
    right = draw(st.integers(0, len(answers) - 1))
    question = {
        "text": draw(words),
        "answers": [{"text": text, "correct": n == right} for n, text in enumerate(answers)],
    }
    return question | draw(st.sampled_from([{}, {"keep_order": True}]))


@pytest.mark.parametrize("write", [export.as_json, export.as_workbook])
@given(
    items=st.lists(any_question(), min_size=1, max_size=4, unique_by=sameness),
    language=st.sampled_from(["ru", "uk", "en"]),
)
def test_export_then_import_gives_the_same_set(write, items, language):
    found = read(write(as_stored(items), language))
    assert (found["items"], found["problems"]) == (items, [])
