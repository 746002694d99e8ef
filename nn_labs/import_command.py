"""Turn a Jupyter notebook into a worksheet, and list what could not be carried over."""

import argparse
import re
from pathlib import Path

from nn_labs.course import CourseError, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notebook", type=Path, help="an .ipynb file; for nbgrader, the source version")
    parser.add_argument("-o", "--output", type=Path, help="the worksheet to write; by default docs/NAME.md")
    parser.add_argument("--force", action="store_true", help="replace the worksheet if it exists")


def run(options: argparse.Namespace) -> int:
    try:
        return _import(options.notebook, options.output, options.force)
    except ValueError as error:
        raise CourseError(f"{options.notebook}: {error}") from None


def _import(path: Path, output: Path | None, force: bool) -> int:
    from nn_labs.jupyter import convert
    from nn_labs.jupyter.luggage import Luggage
    from nn_labs.jupyter.reading import read_notebook
    from nn_labs.worksheet.parse import parse
    from nn_labs.worksheet.source import WorksheetError

    name = re.sub(r"\W+", "-", (output or path).stem.lower()).strip("-") or "notebook"
    output = output or Path("docs", f"{name}.md")
    if output.suffix != ".md":
        raise ValueError(f"the worksheet's name must end in .md, unlike {output}.")
    if output.exists() and not force:
        raise ValueError(f"{output} already exists. Choose another name with --output, or add --force.")
    notebook, luggage = read_notebook(path), Luggage(path.parent, f"{name}-files")
    text = convert.worksheet(notebook, name, luggage)
    for file, contents in {output.name: text.encode(), **luggage.files}.items():
        write(output.parent / file, contents)
        print(f"Wrote {output.parent / file}")
    if any(cell.get("outputs") for cell in notebook.cells):
        luggage.notes.append("Stored output was left out. Students get it by running the cells.")
    if luggage.notes:
        print("\nNot carried over as it was:", *luggage.notes, sep="\n  ")
    try:
        parse(str(output), text, output.parent)
    except WorksheetError as error:
        print(f"\nFix this before you build:\n  {error}")
        return 1
    print("\nNext, run: nn-labs check")
    return 0
