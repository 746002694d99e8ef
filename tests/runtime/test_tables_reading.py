"""What `read_table` makes of the forms that people save."""

import csv
import io
import subprocess
import sys
import time
import zipfile
from datetime import datetime
from itertools import chain

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nn_labs import TableError, read_table

NAMES = ["height", "mass", "city", "team"]
ROWS = [[1.72, 60.5, "Köln", "red"], [1.65, 71, "São Paulo", "blue"], [1.8, -3, "Köln", "red"]] * 2
HEADER = "height,mass,city,team\n"
BODY = "1.72,60.5,Köln,red\n1.65,71,São Paulo,blue\n1.8,-3,Köln,red\n" * 2
PLAIN = HEADER + BODY


def names(table):
    return [column.name for column in table.columns]


def kinds(table):
    return [column.kind for column in table.columns]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAME_TABLE = {
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "Excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "spaces after commas": PLAIN.replace(",", ", "),
    "title": "Our survey, week 3\n\n" + PLAIN,
    "title padded by a spreadsheet": "Our survey,,,\n,,,\n" + PLAIN,
    "export details": "Rows,6,7,\nBy,Ann,,\n" + PLAIN,
    "group names": "body,body,other,other\n" + PLAIN,
    "units": HEADER + "m,kg,,\n" + BODY,
    "empty rows": HEADER + "\n,,,\n" + BODY + " \n,,,\n",
    "units that are all dashes": HEADER + "-,-,,\n" + BODY,
    "total": PLAIN + "Total,257,,\n",
    "footnote": PLAIN + "Source: our survey\n",
    "trailing delimiters": PLAIN.replace("\n", ",\n"),
    "trailing delimiter in the header": HEADER.replace("\n", ",\n") + BODY,
    "trailing delimiters in the data": HEADER + BODY.replace("\n", ",\n"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "Markdown": "".join(
        f"|{x.replace(',', '|')}|\n" for x in [HEADER[:-1], "---,---,--,-", *BODY.splitlines()]
    ),
    "savetxt": "# " + PLAIN,
    "savetxt with spaces": "# " + PLAIN.replace(",", " ").replace("São Paulo", '"São Paulo"'),
    "two files joined": HEADER + BODY[: len(BODY) // 2] + HEADER + BODY[: len(BODY) // 2],
    "workbook": workbook(data=[NAMES, *ROWS]),
    "workbook with a cover": workbook(cover=[["Read me"]], data=[["Title"], [], NAMES, *ROWS]),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_of_a_table_reads_the_same(form):
    table = read_table(SAME_TABLE[form])
    assert (names(table), table.preview(99)) == (NAMES, ROWS)


@st.composite
def tables(draw):
    numbers = st.integers(-(10**7), 10**7).map(lambda n: n / 100)
    labels = st.sampled_from(["red", "dark blue", "a,b", "c;d", 'say "hi"', "Köln", "x|y", "€"])
    columns = [numbers, *draw(st.lists(st.sampled_from([numbers, labels]), min_size=1, max_size=5))]
    rows = draw(st.lists(st.tuples(*columns).map(list), min_size=2, max_size=12)) * 2
    rows.append([draw(numbers), *[None] * (len(columns) - 2), rows[0][-1]])
    return [*rows, *rows[:2]]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    rows=tables(),
    header=st.booleans(),
    delimiter=st.sampled_from(",;\t| "),
    marks=st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\xa0", ",")]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    gap=st.sampled_from(["NA", "?", "n/a", "#N/A"]),
    title=st.sampled_from(["", "Results\n\n"]),
)
def test_a_table_written_in_any_dialect_reads_back_the_same(
    rows, header, delimiter, marks, quoting, line_end, encoding, gap, title
):
    thousands, decimal = marks
    if delimiter == " " and (decimal == "," or thousands or "," in "".join(map(str, chain(*rows)))):
        quoting = csv.QUOTE_ALL  # unquoted, "1,5 red" is just as good a line of CSV

    def written(cell):
        if isinstance(cell, float):
            return f"{cell:,.2f}".translate({ord(","): thousands, ord("."): decimal})
        return cell or gap

    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=line_end)
    writer.writerows([[f"v{i}" for i in range(len(rows[0]))]] * header)
    writer.writerows([map(written, row) for row in rows])
    table = read_table((title + file.getvalue()).encode(encoding))
    assert (table.has_header, table.preview(99)) == (header, rows)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from([*',,;\t"  \n\n\n#-.a1', "1,234", "2.5", "NA", "Total", "inf"]), max_size=40))
def test_any_text_gives_a_table_or_a_table_error(pieces):
    try:
        summary = read_table("".join(pieces) + "\n").summary()
    except TableError as error:
        assert "\n" not in str(error)
    else:
        assert summary["rows"] > 0


@pytest.mark.parametrize("label", ["Reë Sâbü-Façfôlî", "Fina 👩‍🎨 ✅", "Сепе", "禾混", "42 ℃, № 3"])
def test_utf8_is_never_taken_for_another_encoding(label):
    table = read_table(("#;label\n" + f"1.5;{label}\n2.5;other\n" * 50).encode())
    assert table["label"].values[0] == label


def test_another_code_page_is_read_when_it_is_named():
    data = "рост,класс\n1,да\n2,нет\n".encode("cp1251")
    assert "set encoding" in read_table(data).notes[0]
    assert names(read_table(data, encoding="cp1251")) == ["рост", "класс"]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[("1,234.5", 1234.5), ("1 234.5", 1234.5), ("1'234.5", 1234.5), ("1,20,000", 120000)],
        *[("−3", -3), ("(3.5)", -3.5), ("3.5-", -3.5), ("$1,200", 1200), ("12 %", 12), ("1.5E+3", 1500)],
    ],
)
def test_decorated_numbers_keep_their_value(written, value):
    assert read_table(f"a;b\n0.5;x\n{written};y\n")["a"].values.tolist() == [0.5, value]


@pytest.mark.parametrize(("written", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_an_ambiguous_number_is_refused_until_the_decimal_mark_is_set(written, point, comma):
    text = f"a;b\n7;x\n{written};y\n"
    with pytest.raises(TableError, match=f'Line 3: "{written}" in "a".*decimal') as refusal:
        read_table(text)
    assert refusal.value.option == "decimal"
    assert read_table(text, decimal="point")["a"].values[1] == point
    assert read_table(text, decimal=",")["a"].values[1] == comma


def test_another_column_settles_the_decimal_mark():
    assert read_table("a;b\n1.234;0,5\n2.345;1,5\n").preview() == [[1234, 0.5], [2345, 1.5]]


def test_the_decimal_mark_applies_only_to_a_workbooks_text():
    data = workbook(data=[["a", "b", "day"], [1.234, "1.234", datetime(2024, 1, 31)], [2, "2", None]])
    assert read_table(data, decimal=",").preview(1) == [[1.234, 1234, "2024-01-31"]]


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "null", "None", "?", "-", ".", "#DIV/0!", "missing"])
def test_each_spelling_of_missing_is_a_gap_in_numbers_and_in_text(gap):
    table = read_table(f"{PLAIN}{gap},1,Köln,red\n1,1,{gap},red\n")
    assert (table.rows, table.rows_with_gaps) == (8, 2)
    assert kinds(table) == ["number", "number", "category", "category"]


def test_none_and_minus_stay_labels_where_nothing_shows_them_to_be_gaps():
    assert read_table("age,cover,test\n" + "30,None,+\n40,Full,-\n" * 3).rows_with_gaps == 0


def test_a_word_among_numbers_is_a_gap_with_a_note_of_its_line():
    table = read_table(PLAIN + "about 2,1,Köln,red\n")
    assert table["height"].gaps.tolist() == [False] * 6 + [True]
    assert '"about 2", first on line 8' in table.notes[0]


def test_levels_that_are_partly_numbers_are_a_category():
    table = read_table("5more,1.5\n2,2.5\n3,1.5\n4,0.5\n" * 9)
    assert (table.rows, kinds(table)) == (36, ["category", "number"])


def test_spellings_of_a_label_merge_into_the_commonest():
    text = "x,label\n1,Yes\n2, yes \n3,Yes\n4,YES.\n5,No\n6,No\n"
    assert read_table(text)["label"].counts() == {"No": 2, "Yes": 4}
    assert read_table(text).notes == ('In "label", merged "yes", "YES." into "Yes".',)
    assert read_table(text, keep_case=True)["label"].distinct == 4


@pytest.mark.parametrize(
    "text",
    [
        ",a,b\n0,1.5,x\n1,2.5,y\n2,3.5,x\n",
        '"","a","b"\n"1",1.5,"x"\n"2",2.5,"y"\n"5",3.5,"x"\n',
        '"a" "b"\n"1" 1.5 "x"\n"2" 2.5 "y"\n"3" 3.5 "x"\n',
        "Unnamed: 0,a,b\n7,1.5,x\n3,2.5,y\n5,3.5,x\n",
    ],
)
def test_the_index_that_r_and_pandas_write_is_an_id(text):
    table = read_table(text)
    assert (names(table)[1:], kinds(table)) == (["a", "b"], ["id", "number", "category"])


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("0,1,2\n0.5,1.5,1\n0.7,2.5,0\n", True),
        ("place,2019,2020,2021\nA,1,2,5\nB,3,4,5\n", True),
        ("1,2,3\n4,5,6\n7,8,9\n", False),
        ("x,o,win\no,x,loss\nx,x,win\no,o,loss\n", False),
        ("left,right\nx,o\no,x\nx,x\no,o\n", True),
        ("1.5,,,\n1,2,3,4\n5,6,7,8\n2,4,6,1\n", False),
    ],
)
def test_a_first_row_is_a_header_only_if_it_is_unlike_the_rest(text, header):
    table = read_table(text)
    assert (table.has_header, table.rows) == (header, text.count("\n") - header)


def test_options_override_what_is_worked_out():
    table = read_table(
        "9,9\n1,2\n3,-999\n5,6\n", skip_lines=1, header=True, missing=["-999"], kinds={"1": "id"}
    )
    assert table.preview() == [["3", None], ["5", 6]]


def test_a_sheet_is_chosen_by_name_and_a_hidden_one_only_so():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(old=[["a", "b"], [1, 2]], new=[NAMES, *ROWS], last=[[1]]))
    )
    book["old"].sheet_state, book.active = "hidden", 1
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()).notes == ('Read the sheet "new" out of "old", "new", "last".',)
    assert read_table(file.getvalue(), sheet="old").preview() == [[1, 2]]


def test_a_workbook_of_one_column_is_read_though_empty_sheets_follow_it():
    assert read_table(workbook(data=[["mass"], [1], [2]], Sheet2=[])).preview() == [[1], [2]]


def test_a_workbooks_lines_count_from_its_first_row_wherever_the_table_starts():
    data = workbook(
        data=[[], [], [None, "a", "b"], *([None, n / 4, n % 3] for n in range(9)), [None, "x?", 1]]
    )
    assert '"x?", first on line 13' in read_table(data).notes[0]


def test_any_damage_to_a_workbook_gives_a_table_or_a_table_error():
    data = workbook(data=[NAMES, *ROWS])
    refused = 0
    for at in range(4, len(data), 7):
        try:
            read_table(data[:at] + bytes([data[at] ^ 0xD5]) + data[at + 1 :])
        except TableError:
            refused += 1
    assert refused > 100


def test_a_long_run_of_spaces_costs_linear_time():
    started = time.process_time()
    read_table("a,b\n1" + " " * 100_000 + "x,2\n3,4\n4,5\n")
    assert time.process_time() - started < 2


def test_repeated_names_are_made_distinct():
    assert names(read_table("a,a,,a\n1,2,3,4\n")) == ["a", "a (2)", "column 3", "a (3)"]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def with_a_stray_value(place):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(data=ROWS))), io.BytesIO()
    book.active[place] = 1
    book.save(file)
    return file.getvalue()


REFUSALS = {
    "is empty": lambda: b"",
    "no rows of data": lambda: HEADER,
    "Line 8 has 5 values": lambda: PLAIN + "1,5,2,Köln,red\n" + BODY,
    "Line 8 has 3 values": lambda: PLAIN + "1,2,Köln\n",
    "Line 2 has 3 values": lambda: HEADER + "1,2,Köln\n" + BODY,
    "Line 1 has 3 values": lambda: "height,mass,team\n" + BODY,
    "Line 8 .* quote": lambda: PLAIN + '1,2,Köln,"red\n' + BODY,
    'Line 3: "2,5" .* decimal point': lambda: "a;b\n1.5;x\n2,5;y\n3.5;x\n",
    "holds JSON": lambda: b'[{"a": 1, "b": 2}]',
    "old .xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "zip archive": lambda: zipped("data.csv", PLAIN),
    "damaged": lambda: workbook(data=ROWS)[:-99],
    "limit is 25 MB": lambda: bytes(25 * 2**20 + 1),
    "Unpacked.* limit is 100 MB": lambda: zipped("xl/workbook.xml", bytes(101 * 2**20)),
    "spans more than": lambda: with_a_stray_value("XFD1048576"),
    "spans more than 13,107,200": lambda: with_a_stray_value("N1000000"),
    "2,001 columns": lambda: ("1," * 2000 + "1\n") * 3,
    "Cannot open": lambda: "no-such-file.csv",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(TableError, match=cause):
        read_table(REFUSALS[cause]())


def test_the_reader_and_its_libraries_load_only_when_needed():
    script = (
        "import sys, nn_labs\n"
        "assert not {'numpy', 'mkdocs'} & set(sys.modules)\n"
        "nn_labs.read_table('a,b\\n1,2\\n')\n"
        "assert not {'charset_normalizer', 'python_calamine', 'mkdocs'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
