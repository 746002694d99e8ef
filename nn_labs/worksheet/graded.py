"""What cells and questions share: marks, hints, and a check that the page can run."""

import hashlib
import json
import re

from nn_labs.runtime.cells.source import parse as parse_python
from nn_labs.runtime.checks.sealing import seal
from nn_labs.runtime.wire import Json
from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source, WorksheetError, amount, text, texts

OPTIONS = ["id", "marks", "hints", "explain"]


def python_in(source: Source, role: str) -> str:
    """A fence's code, once it is known to compile."""
    fence = source.fences[role]
    try:
        compile(parse_python(fence.text, source.path), source.path, "exec")
    except SyntaxError as error:
        line = fence.line + (error.lineno or 1) - 1
        raise WorksheetError(source.path, line, f"this {role} is not valid Python: {error.msg}.") from None
    return fence.text


def add_marking(block: Block, key: Json, *, by_tutor: bool = False) -> Block:
    """`key` is what a fixed answer is compared with. The block's Python check, if any, is added to it."""
    source = block.source
    block.passages += [("hint", hint) for hint in source.get("hints", texts, [])]
    if source.packed is not None:
        block.public |= source.packed
        return block
    if "check" in source.fences:
        key = key | {"code": python_in(source, "check")}
    hidden = {"code": python_in(source, "hidden")} if "hidden" in source.fences else {}
    marks = source.get("marks", amount, 1 if key or hidden else 0)
    if marks and not key and not hidden and not by_tutor:
        raise source.error(
            f"this {source.kind} has marks but no check. Add a ```python check fence.", "marks"
        )
    # A read-only cell is judged on other cells' work, as a file of tests is.
    has_solution = block.solution is not None or "solution" in source.fences or block.public.get("readonly")
    if (key or hidden or marks) and not has_solution:
        raise source.error(
            f"this {source.kind} is marked, so it needs a solution. Add a ```python solution fence."
        )

    code = key.get("code", "") + "\n" + hidden.get("code", "")
    block.public |= {
        "marks": marks,
        "automatic": bool(key),
        "version": hashlib.sha256(json.dumps([key, marks]).encode()).hexdigest()[:10],
        "playgrounds": sorted(set(re.findall(r"\bplayground\(\s*[\"']([\w-]+)", code))),
    }
    if key or by_tutor:
        block.public["check"] = seal(key | {"explain": source.get("explain", text, "")})
    if hidden:
        block.private = {"hidden" if key else "check": seal(hidden), "automatic": True, "has_hidden": True}
    return block
