"""`nn-labs data`."""

import json

import pytest

from nn_labs.cli import main

TABLE = "mass,year,pet\n30,2020,dog\n4.5,2021,cat\n?,2020,dog\n"


@pytest.fixture
def data(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "pets.csv").write_text(text, encoding="utf-8")
        status = main(["data", str(tmp_path / "pets.csv"), *options])
        return status, *capsys.readouterr()

    return run


def test_json_counts_rows_with_gaps_among_the_rows(data):
    status, output, _ = data(TABLE, "--json")
    summary = json.loads(output)
    assert (status, summary["rows"], summary["rows_with_gaps"]) == (0, 3, 1)
    assert [(c["name"], c["kind"]) for c in summary["columns"]] == [
        ("mass", "number"),
        ("year", "number"),
        ("pet", "category"),
    ]
    assert (summary["target"], summary["class_counts"]) == ("pet", {"cat": 1, "dog": 2})
    assert summary["preview"][2] == [None, 2020, "dog"]


def test_the_plain_report_names_the_classes(data):
    assert "Classes: cat (1), dog (2)" in data(TABLE)[1]


def test_options_replace_the_suggestion(data):
    summary = json.loads(data(TABLE, "--json", "--target=mass", "--feature=year", "--kind=year=category")[1])
    assert (summary["target"], summary["task"], summary["features"]) == ("mass", "regression", ["year"])
    assert summary["columns"][1]["kind"] == "category"


def test_an_error_is_one_line_that_names_the_option_which_settles_it(data):
    text = "a;b\n1,234;x\n5;y\n"
    status, output, error = data(text, "--json")
    assert (status, output, error.count("\n")) == (1, "", 1)
    assert "Line 2" in error and "--decimal" in error
    assert data(text, "--decimal", "comma")[0] == 0
