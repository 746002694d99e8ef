"""The page's Check button."""

from nn_labs.runtime.cells import ops as cell_ops
from nn_labs.runtime.cells.notebook import Cell, Notebook
from nn_labs.runtime.checks.marking import mark
from nn_labs.runtime.checks.script import run_check
from nn_labs.runtime.wire import Json


def warm_up() -> None:
    """Take a cell of our own through a run and a check, since code is slow the first time that it is used."""
    notebook = Notebook()
    notebook.update([Cell("trial", "Trial", "import numpy as np\nx = np.array([[0.5]])\nx, x.shape")])
    notebook.run("trial")
    run_check("assert close(array_of('x'), [[0.5]])", {}, notebook)


def check(block: Json, work: Json, cells: list[Json], avoided: list[str]) -> Json:
    cell_ops.update(cells, avoided)
    return mark(block, work, cell_ops.notebook)
