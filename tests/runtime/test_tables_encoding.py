"""Which columns are suggested, and the arrays that they become."""

from pathlib import Path

import numpy as np
import pytest

from nn_labs.runtime.tables import Roles, TableError, encode, read_table

SHARED = Path(__file__).resolve().parents[3] / "shared" / "tables"
PETS = """id,name,mass,coat,sex,pet
1,Rex,30,short,m,dog
2,Tom,4.5,long,m,cat
3,Ada,NA,short,f,dog
4,Kit,3,curly,f,cat
5,Bo,12,short,m,dog
"""


def lines(row, count=60):
    return "".join(row(i) + "\n" for i in range(count))


def test_text_becomes_indicators_and_rows_with_gaps_are_left_out():
    encoded = encode(read_table(PETS))
    assert encoded.input_names == ("mass", "coat = curly", "coat = long", "coat = short", "sex = m")
    assert encoded.is_number == (True, False, False, False, False)
    assert encoded.inputs.tolist() == [[30, 0, 0, 1, 1], [4.5, 0, 1, 0, 1], [3, 1, 0, 0, 0], [12, 0, 0, 1, 1]]
    assert (encoded.classes, encoded.targets.tolist()) == (("cat", "dog"), [1, 0, 0, 1])
    assert (encoded.rows_left_out, encoded.note) == (1, 'Left out 1 of 5 rows for gaps in "mass".')


def test_gaps_in_unused_columns_cost_no_rows():
    encoded = encode(read_table(PETS), features=["sex"])
    assert (encoded.inputs.shape, encoded.rows_left_out, encoded.note) == ((5, 1), 0, "")


def test_a_measured_target_gives_regression():
    encoded = encode(read_table(PETS), target="mass")
    assert (encoded.task, encoded.classes, encoded.targets.tolist()) == ("regression", None, [30, 4.5, 3, 12])


def test_numbered_classes_are_in_numeric_order():
    encoded = encode(read_table("x,label\n.1,10\n.2,2\n.3,-1\n.4,2.0\n"))
    assert (encoded.classes, encoded.targets.tolist()) == (("-1", "2", "10"), [2, 1, 0, 1])


@pytest.mark.parametrize(
    ("text", "target", "task", "features"),
    [
        ("x,y,c\n" + lines(lambda i: f"{i / 7},{i / 3},{i % 2}"), "c", "classification", "x y"),
        ("x,y\n" + lines(lambda i: f"{i},{i * i}"), "y", "regression", "x"),
        ("Label,a,b\n" + lines(lambda i: f"{i % 3},{i / 7},{i % 2}"), "Label", "classification", "a b"),
        (
            "kind,a,year\n" + lines(lambda i: f"k{i % 3},{i / 7},{2000 + i % 2}"),
            "kind",
            "classification",
            "a year",
        ),
        ("v,a,b\n" + lines(lambda i: f"{i // 20},{i / 7},{i / 3}"), "v", "classification", "a b"),
        ("userId,a,b\n" + lines(lambda i: f"{i * 7},{i / 7},{i / 3}"), "b", "regression", "a"),
        ("day,same,a,b\n" + lines(lambda i: f"1/{i % 9 + 1}/2024,1,{i / 7},{i / 3}"), "b", "regression", "a"),
    ],
    ids=["last", "curve", "named", "beside a year", "grouped", "id", "date and constant"],
)
def test_the_suggestion_follows_how_people_lay_out_tables(text, target, task, features):
    assert read_table(text).roles() == Roles(target, task, tuple(features.split()))


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (PETS, {"target": "mas"}, 'Did you mean "mass"'),
        (PETS, {"features": ["name"]}, "kind id"),
        (PETS, {"features": []}, "no feature"),
        (PETS, {"target": "pet", "features": ["pet"]}, "cannot also be a feature"),
        (PETS, {"target": "pet", "task": "regression"}, "needs numbers"),
        ("x,label\n1,a\n2,a\n3,a\n", {}, 'is "a" in every usable row'),
        ("x,label\n1,a\n2,a\nNA,b\n", {}, 'is "a" in every usable row'),
        ("x,z,label\n1,NA,a\nNA,2,b\n", {"features": ["x", "z"]}, "Every row has a gap"),
        (lines(lambda i: f"{i / 3},{i / 7}"), {"task": "classification"}, "60 classes"),
        (lines(lambda i: f"k{i % 50}," * 41 + str(i % 2), 150), {}, "2,050 inputs"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_choice_that_cannot_train_is_refused_with_its_cause(text, choices, cause):
    with pytest.raises(TableError, match=cause):
        encode(read_table(text), **choices)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public tables in ../shared")
@pytest.mark.parametrize(
    ("file", "shape", "gaps", "target", "features", "counts"),
    [
        ("iris.csv", (150, 5), 0, 4, 4, [50, 50, 50]),
        ("banknote.csv", (1372, 5), 0, 4, 4, [762, 610]),
        ("penguins.csv", (344, 8), 11, 0, 7, [152, 68, 124]),
        ("winequality-red.csv", (1599, 12), 0, 11, 11, [10, 53, 681, 638, 199, 18]),
        ("auto-mpg.data", (398, 9), 6, 0, 7, []),
        ("breast-cancer-wisconsin.data", (699, 11), 16, 10, 9, [458, 241]),
        ("tic-tac-toe.data", (958, 10), 0, 9, 9, [332, 626]),
    ],
)
def test_public_tables_read_as_their_publishers_describe(file, shape, gaps, target, features, counts):
    table = read_table(SHARED / file)
    summary, encoded = table.summary(), encode(table)
    assert (table.rows, len(table.columns), table.rows_with_gaps) == (*shape, gaps)
    assert (summary["target"], len(summary["features"])) == (table.columns[target].name, features)
    assert list((summary["class_counts"] or {}).values()) == counts
    assert len(encoded.inputs) == shape[0] - gaps
    assert np.isfinite(encoded.inputs).all()
