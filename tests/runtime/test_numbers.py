import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_labs.runtime.numbers import read_number


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (0.03, ["0,03", "0.03", ".03", "3e-2", "3E−2", "3 × 10^-2", "3/100", "0,030", "+0.03"]),
        (3, [" 3 ", "3.", "3,0", "\u00a03\n"]),
        (-2.5, ["−2.5", "- 2,5", "-5/2"]),
        (1234567.5, ["1,234,567.5", "1.234.567,5", "1 234 567,5", "1'234'567.5"]),
        (12000, ["12 000", "12,000.0"]),
        (1.2, ["1.200"]),
    ],
)
def test_a_number_is_read_as_a_person_means_it(value, spellings):
    assert [read_number(text) for text in spellings] == pytest.approx([value] * len(spellings))


@pytest.mark.parametrize(
    "text", ["", "three", "nan", "inf", "1e999", "1/0", "1 2", "1,2,3", "1_000", "3 or 4"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="is not a number"):
        read_number(text)


def test_an_ambiguous_comma_is_not_guessed():
    with pytest.raises(ValueError, match=r"1200 or 1\.200"):
        read_number("1,200")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back(value):
    assert read_number(repr(value)) == value


@given(st.text("0123456789.,eE+-−/ x^'²", max_size=10))
def test_any_text_gives_a_finite_number_or_a_value_error(text):
    with contextlib.suppress(ValueError):
        assert math.isfinite(read_number(text))
