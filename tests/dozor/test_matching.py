import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.dozor.matching import fold
from scenarios.dozor.quest import Code, code_faults
from tests.dozor.quests import point


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("ЁЛКА7", "елка7"),
        ("ЁЛКА7", "е\u0308лка 7"),
        ("ЛУНА5 ", "ЛУНА5"),
        ("D12R3", "d12-r3."),
        ("АВЕІКМНОРСТУХ", "abeikmhopctyx"),
        ("K0T", "кот"),
        ("AB12", "ＡＢ１２"),
        ("AB12", "a\u200bb\u00a01\u22122\ufe0f\u00ad"),
        ("ЙОД", "и\u0306од"),
        ("М'ЯЧ", "мʼяч"),
    ],
)
def test_the_same_code(stored, typed):
    assert point(1, stored).find(typed) == 0


@pytest.mark.parametrize(
    ("stored", "typed"), [("D12R3", "D99R9"), ("007", "7"), ("ЙОД", "ИОД"), ("ЇЖАК", "ІЖАК"), ("A1", "A11")]
)
def test_different_codes(stored, typed):
    assert point(1, stored).find(typed) is None


def test_other_spellings_count():
    assert point(1, "x", Code(value="семь", points=1, spellings=["7", "seven"])).find("SEVEN") == 1


def test_an_exact_code_forgives_only_the_spaces_round_it():
    exact = point(1, Code(value="Ab-1", points=1, exact=True))
    assert [exact.find(typed) for typed in (" Ab-1 ", "ab-1", "Ab1")] == [0, None, None]


def test_the_editor_refuses_codes_that_fold_to_nothing_or_to_each_other():
    codes = point(1, "СОВА", "--", "coba", Code(value="z", points=1, spellings=["Z", "с0ва"])).codes
    assert [index for index, _ in code_faults(codes)] == [1, 2, 3]


@given(st.text("абвгдеёжзийіїклмнорстухABCKMOXyz0189"), st.sampled_from(" -.\u200b\t,«"))
def test_case_and_noise_never_matter(code, noise):
    assert fold(noise.join(code.swapcase())) == fold(code) == fold(fold(code))
