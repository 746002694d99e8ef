"""Which cells run when one is asked for."""

import pytest

from nn_labs.runtime.cells.notebook import Cell, Notebook


class Page:
    def __init__(self, *sources):
        self.events, self.sources = [], list(sources)
        self.notebook = Notebook(self.events.append)

    def run(self, number, source=None):
        """Returns the numbers of the cells that ran."""
        if source is not None:
            self.sources[number] = source
        self.notebook.update(Cell(str(i), f"Cell {i + 1}", code) for i, code in enumerate(self.sources))
        self.events.clear()
        self.notebook.run(str(number))
        return [int(event["cell"]) for event in self.events if "started" in event]

    def shown(self, kind="text"):
        return "".join(event.get(kind, "") for event in self.events)


@pytest.mark.parametrize(
    ("sources", "ran"),
    [
        (["a = 1", "b = 2", "c = a", "c"], [0, 2, 3]),
        (["i = 1", "for i in range(2): print(i)"], [1]),
        (["a = 1", "def f(): return a", "f()"], [0, 1, 2]),
        (["a = 1", "def f(a): return a", "f(2)"], [1, 2]),
        (["a = [0]", "a[0] = 1", "a.append(2)", "print(a)", "a"], [0, 1, 2, 4]),
        (["import math", "math.sin(1)", "math.pi"], [0, 2]),
        (["from math import *", "pi"], [0, 1]),
    ],
)
def test_a_cell_runs_just_the_cells_that_it_needs(sources, ran):
    assert Page(*sources).run(len(sources) - 1) == ran


def test_a_change_reaches_a_cell_through_those_between_and_nothing_runs_twice():
    page = Page("a = 1", "b = a + 1", "b")
    page.run(2)
    assert page.run(2) == [2]
    page.run(0, "a = 10")
    assert (page.run(2), page.shown()) == ([1, 2], "11\n")


def test_a_cell_that_counts_its_own_runs_keeps_counting():
    page = Page("n = 0", "n += 1\nn")
    page.run(1)
    page.run(1)
    assert page.shown() == "2\n"


def test_a_variable_that_was_renamed_is_gone():
    page = Page("old = 1", "old")
    page.run(1)
    page.run(0, "new = 1")
    page.run(1)
    assert "NameError" in page.shown("error")


def test_a_cell_says_which_other_has_to_be_fixed():
    page = Page("a = (", "a")
    page.run(1)
    assert "This needs Cell 1" in page.shown("notice")
    page.run(1)
    assert "`a` is made in Cell 1" in page.shown("advice")


def test_long_output_is_cut_and_ends_with_its_last_line():
    page = Page("for i in range(100_000): print(i)")
    page.run(0)
    assert (
        len(page.shown()) < 5000 and page.shown().endswith("99999\n") and "cut here" in page.shown("notice")
    )


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def f():\nreturn 1", "four spaces"),
        ("np.ones((3, 2)) * np.ones((2, 3))", "use `@`"),
        ("np.ones((3, 2)) @ np.ones((3, 2))", "as many columns"),
        ("import math\nmath.exp(np.ones(3))", "`np.exp`"),
        ("np.ones(3) ^ 2", "a power is `**`"),
        ("2.5 ^ 2", "a power is `**`"),
        ("def f(): 1\nf() + 1", "`return` its result"),
        ("y = np.ones(2)\ny(1 - y)", "write the `*`"),
        ("y = ...\ny.shape", "still standing in"),
        ("total = total + 1", "before this cell has given it a value"),
    ],
)
def test_a_beginners_mistake_gets_advice_that_names_it(source, advice):
    page = Page("import numpy as np", source)
    page.run(1)
    assert advice in page.shown("advice")
