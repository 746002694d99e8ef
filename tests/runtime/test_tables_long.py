"""A long, regular table is read all at once. That must never differ from reading it row by row."""

import io
from unittest.mock import patch

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nn_labs import TableError, read_table
from nn_labs.runtime.tables import grid

ROWS = 150
COLUMNS = {
    "mass": lambda row: str(row * 37 % 101 / 4),
    "three": lambda row: f"{1 + row % 7}.125",
    "count": lambda row: str(row * 7 % 13),
    "id": lambda row: f"{row:04}",
    "colour": lambda row: ("red", "blue", '"dark red"')[row % 3],
    "price": lambda row: f'"{row % 9},5"',
    "2": lambda row: str(row % 3),
}
ODD_CELLS = [
    "",
    "NA",
    "nan",
    "inf",
    "-",
    "1.5",
    "12.000",
    '"1,5"',
    "1e3",
    "-999",
    "x",
    " 7 ",
    "+7",
    "1_0",
    "٣",
]
ODD_CELLS += [
    '"a\nb"',
    ' "q"',
    '"open',
    '"a" ',
    '"a""b"',
    "9" * 25,
    "(3)",
    "# no",
    "Total",
    "1e999",
    "a\xa0b",
]
OPTIONS = [{}, {}, {}, {"missing": ["-999"]}, {"decimal": ","}, {"decimal": "."}, {"header": False}]
OPTIONS += [{"kinds": {"mass": "category"}}, {"kinds": {"id": "number"}}, {"skip_lines": 2}]


@st.composite
def long_tables(draw):
    names = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=4, unique=True))
    rows = [[COLUMNS[name](row) for name in names] for row in range(ROWS)]
    places = st.sampled_from([0, 5, 30, 80, 110, 125, ROWS - 1])
    for row, cell in draw(st.lists(st.tuples(places, st.sampled_from(ODD_CELLS)), max_size=2)):
        rows[row][draw(st.integers(0, len(names) - 1))] = cell
    odd_rows = [[], [""] * len(names), names, ["# remark"], ["Total", *["9"] * (len(names) - 1)], ["1"] * 5]
    for row, cells in draw(st.lists(st.tuples(places | st.just(999), st.sampled_from(odd_rows)), max_size=1)):
        rows.insert(row, cells)
    return [*draw(st.sampled_from([[], [names], [["Our survey"], [], names]])), *rows]


def outcome(data, options):
    try:
        table = read_table(data, **options)
    except TableError as error:
        return str(error)
    return repr(table), table.preview(999), table.notes


def assert_both_ways_agree(data, options):
    at_once = outcome(data, options)
    with patch.object(grid, "_all_at_once", return_value=None):
        assert at_once == outcome(data, options)


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([float(c) if c.replace(".", "").isdecimal() else c.strip('"') for c in row])
    book.save(file)
    return file.getvalue()


@settings(max_examples=600)
@given(long_tables(), st.sampled_from([",", ", ", ";", "\t", "  "]), st.sampled_from(OPTIONS))
def test_long_text_reads_the_same_at_once_as_row_by_row(rows, delimiter, options):
    assert_both_ways_agree("".join(delimiter.join(row) + "\n" for row in rows), options)


@settings(max_examples=100)
@given(long_tables(), st.sampled_from(OPTIONS))
def test_a_long_sheet_reads_the_same_at_once_as_row_by_row(rows, options):
    assert_both_ways_agree(as_workbook(rows), options)


@pytest.mark.parametrize("written", [as_workbook, lambda rows: "\n".join(map(",".join, rows))])
def test_a_table_with_a_gap_between_a_title_and_a_total_is_never_read_row_by_row(written):
    names = ["mass", "count", "colour"]
    rows = [["Our survey"], [], names, *([COLUMNS[name](row) for name in names] for row in range(ROWS))]
    rows[ROWS // 2][1] = "NA"
    with patch.object(grid, "_row_by_row", side_effect=AssertionError):
        table = read_table(written([*rows, ["Total", "9", ""]]))
    assert (table.rows, table.rows_with_gaps, table.preview(3)[2]) == (ROWS, 1, [18.5, 1, "dark red"])
