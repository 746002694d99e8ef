"""The `nn-labs` commands, each from the start of its process to the end."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import nbformat
from nbformat import v4

from benchmarks import tables
from benchmarks.harness import Bench, report

REPEATS = 3


def _seconds(folder: Path, command: str) -> float:
    program, *arguments = command.split()
    started = perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name(program), *arguments], cwd=folder, check=True, capture_output=True
    )
    return perf_counter() - started


def _long_notebook(exercises: int) -> nbformat.NotebookNode:
    cells = []
    for n in range(exercises):
        answer = f"def f{n}(x):\n    ### BEGIN SOLUTION\n    return x + {n}\n    ### END SOLUTION"
        cells += [
            v4.new_markdown_cell(f"## Step {n}\n\nWrite $f_{{{n}}}(x) = x + {n}$.\n- Run it.\n- Check it."),
            v4.new_code_cell(answer, metadata={"nbgrader": {"solution": True}}),
            v4.new_code_cell(f"assert f{n}(1) == {n + 1}", metadata={"nbgrader": {"grade": True}}),
        ]
    notebook: nbformat.NotebookNode = v4.new_notebook(cells=cells)
    return notebook


def every_command(bench: Bench) -> None:
    """start-up included, with the cache filled; the median of three"""
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch)

        def time(name: str, folder: str, command: str, repeats: int = REPEATS) -> None:
            times = [_seconds(top / folder, command.format(turn)) for turn in range(repeats)]
            report(name, f"{median(times):.2f} s")

        (top / "small.csv").write_bytes(tables.as_csv(100))
        (top / "large.csv").write_bytes(tables.as_csv(100_000))
        (top / "large.xlsx").write_bytes(tables.as_workbook(10_000))
        nbformat.write(_long_notebook(200), top / "long.ipynb")

        time("--help", "", "nn-labs --help")
        time("data: 100 × 20", "", "nn-labs data small.csv")
        time("data: 100,000 × 20", "", "nn-labs data large.csv")
        time("data: 10,000 × 20, .xlsx", "", "nn-labs data large.xlsx")
        time("new", "", "nn-labs new small-{}")
        time("pin", "small-0", "nn-labs pin")
        time("check: the sample", "small-0", "nn-labs check")
        time("marking: the sample", "small-0", "nn-labs marking")
        time("mkdocs build: the sample", "small-0", "mkdocs build")
        time("import: 200 exercises", "small-0", "nn-labs import --force ../long.ipynb")
        time("check: 200 exercises", "small-0", "nn-labs check docs/long.md")
        time("mkdocs build: 200 exercises", "small-0", "mkdocs build")
        time("new --lab all", "", "nn-labs new labs-{} --lab all")
        time("check: all our labs, once", "labs-0", "nn-labs check", repeats=1)
