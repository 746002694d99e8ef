"""The `cell` block."""

import re
import sys
from typing import Any

from nn_labs.worksheet import graded
from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.source import Source, flag, text


def read_cell(source: Source) -> Block:
    source.allow([*graded.OPTIONS, "file", "readonly"], fences=("starter", "solution", "check", "hidden"))
    if "starter" not in source.fences:
        raise source.error("this cell has no code. Add a ```python fence with what the student starts from.")
    file = source.get("file", _file_name, "")
    public = {
        "starter": source.fences["starter"].text,
        "title": file,
        "is_file": bool(file),
        "readonly": source.get("readonly", flag, False),
    }
    block = Block(source, source.need("id", identifier), public)
    if "solution" in source.fences:
        block.solution = {"code": graded.python_in(source, "solution")}
    return graded.add_marking(block, {})


def _file_name(name: str, value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*\.py", text(name, value)):
        raise ValueError(f'{name} must be a name that Python can import, such as "nn.py", not "{value}".')
    if value.removesuffix(".py") in {*sys.stdlib_module_names, "numpy", "nn_core", "nn_labs", "matplotlib"}:
        raise ValueError(f'"{value}" would hide the library of that name. Choose another.')
    return text(name, value)
