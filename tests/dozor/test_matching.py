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
        ("ҐАНОК", "ганок"),
        ("CAFÉ ŁÓDŹ", "cafe lodz"),
        ("3,14", "3.14"),
        ("-40", "−40"),
        ("-40", " –４０\u200b"),
        ("1/2", "½"),
        ("12-34", "1234"),
        ("1234", "12-34"),
        ("17", "17."),
        ("3,14", "3 14"),
        ("A-17", "a17"),
    ],
)
def test_the_same_code(stored, typed):
    assert point(1, stored).find(typed) == 0


@pytest.mark.parametrize(
    ("stored", "typed"), [("D12R3", "D99R9"), ("007", "7"), ("ЙОД", "ИОД"), ("ЇЖАК", "ІЖАК"), ("A1", "A11")]
)
def test_different_codes(stored, typed):
    assert point(1, stored).find(typed) is None


@pytest.mark.parametrize(("one", "other"), [("17", "-17"), ("1/2", "12"), ("3,14", "31,4"), ("1/2", "1.2")])
def test_between_two_numbers_the_sign_and_the_mark_count(one, other):
    assert (point(1, one).find(other), point(1, other).find(one)) == (None, None)
    both = point(1, one, other)
    assert (both.find(one), both.find(other), list(code_faults(both.codes))) == (0, 1, [])


@pytest.mark.parametrize(("stored", "typed"), [("☀", "☀\ufe0f"), ("❤\ufe0f1", "❤\ufe0e1")])
def test_an_exact_code_ignores_emoji_variation_selectors(stored, typed):
    assert point(1, Code(value=stored, points=1, exact=True)).find(typed) == 0


def test_codes_of_a_stored_quest_that_differ_only_by_an_accent_stay_apart():
    assert [point(1, "café", "cafe").find(typed) for typed in ("café", "cafe")] == [0, 1]


def test_other_spellings_count():
    assert point(1, "x", Code(value="семь", points=1, spellings=["7", "seven"])).find("SEVEN") == 1


def test_an_exact_code_forgives_only_the_spaces_round_it():
    exact = point(1, Code(value="Ab-1", points=1, exact=True))
    assert [exact.find(typed) for typed in (" Ab-1 ", "ab-1", "Ab1")] == [0, None, None]


def test_the_editor_refuses_codes_that_fold_to_nothing_or_to_each_other():
    codes = point(1, "СОВА", "--", "coba", Code(value="z", points=1, spellings=["Z", "с0ва"])).codes
    assert [index for index, _ in code_faults(codes)] == [1, 2, 3]


@given(st.text("абвгдеёжзийіїклмнорстухґéñABCKMOXyz0189"), st.sampled_from(" -.\u200b\t,«"))
def test_case_and_noise_never_matter(code, noise):
    assert fold(noise.join(code.swapcase())) == fold(code) == fold(fold(code))
