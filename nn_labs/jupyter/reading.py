"""Opens a notebook's file."""

import json
import warnings
from pathlib import Path
from typing import Any

import nbformat


def read_notebook(path: Path) -> Any:
    """Raises a ValueError unless it is a notebook of Python."""
    contents = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):  # about ids, which we do not use
            notebook = nbformat.reads(contents.decode("utf-8-sig"), as_version=4)
        if not all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells):
            raise TypeError
        kernel, details = (notebook.metadata.get(name) or {} for name in ("kernelspec", "language_info"))
        language = str(kernel.get("language") or details.get("name") or "python")
    except Exception as error:  # nbformat fails in many ways, asserts among them
        cause = error.__cause__
        where = f" at line {cause.lineno}" if isinstance(cause, json.JSONDecodeError) else ""
        raise ValueError(
            f"this is not a Jupyter notebook, or it is damaged{where}. Save it again from Jupyter."
        ) from None
    if not language.lower().startswith("python"):
        raise ValueError(f"this notebook is in {language}, and only Python runs in a worksheet.")
    return notebook
