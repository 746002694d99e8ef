from dataclasses import replace

from nn_labs.runtime.cells.notebook import Cell
from nn_labs.runtime.checks.marking import fresh_notebook

CELLS = [
    Cell("base", "base.py", "SIZE = 1", is_file=True),
    Cell("model", "model.py", "from base import SIZE\ndef size():\n    return SIZE", is_file=True),
    Cell("imports", "Cell 3", "from model import size"),
    Cell("uses", "Cell 4", "print(size())"),
    Cell(
        "tests",
        "test_model.py",
        "from model import size\n"
        "def test_one():\n    print('noise')\n    assert size() == 1\n"
        "def test_two():\n    assert size() == 2\n"
        "def test_broken():\n    size(1)",
        is_file=True,
    ),
]


def printed(notebook, id):
    assert notebook.run(id)
    return notebook.results[id].output.text


def test_a_change_to_a_file_reaches_cells_that_import_it_however_indirectly():
    with fresh_notebook(CELLS, {}) as notebook:
        for size in "123":  # of the same length, and within one second
            notebook.update([replace(CELLS[0], code=f"SIZE = {size}"), *CELLS[1:]])
            assert printed(notebook, "uses") == f"{size}\n"


def test_a_broken_file_stops_its_users_and_does_not_leave_its_old_self():
    with fresh_notebook(CELLS, {}) as notebook:
        printed(notebook, "uses")
        notebook.update([replace(CELLS[0], code="SIZE = ("), *CELLS[1:]])
        assert not notebook.run("uses")
        assert "base.py, line 1" in notebook.results["base"].error


def test_a_file_of_tests_prints_a_line_for_each():
    with fresh_notebook(CELLS, {}) as notebook:
        lines = printed(notebook, "tests").splitlines()
    assert lines[:3] == ["✓ test_one", "✗ test_two: assert size() == 2", "✗ test_broken: it raised an error."]
    assert lines[-1] == "1 of 3 tests passed."
