"""An error as a student should see it: their own lines, what went wrong, and what to try."""

import re
import traceback
from collections.abc import Collection
from itertools import groupby

_MOST_FRAMES = 8
_LONGEST_MESSAGE = 2_000
_BY_MESSAGE = {
    "[Ee]llipsis": "A `...` is still standing in for your code, here or in a cell above.",
    "mismatch in its core dimension|not aligned": (
        "In `A @ B`, A needs as many columns as B has rows. Print both shapes, and check their order."
    ),
    "could not be broadcast together": (
        "`*`, `+` and `-` work entry by entry, so the shapes have to fit. For a matrix product, use `@`."
    ),
    "arrays can be converted to Python scalars": (
        "One number was expected, not an array. For a whole array, use `np.exp` and the like, not `math.exp`."
    ),
    r"bitwise_xor|for \^": "In Python a power is `**`, not `^`.",
    "'NoneType'": "Something here is `None`. Does each of your functions `return` its result?",
    "'(numpy.ndarray|int|float|numpy.float64)' object is not callable": (
        "Round brackets call a function. To multiply, write the `*`. To pick out an entry, use square brackets."
    ),
}


def describe(error: BaseException, own_files: Collection[str]) -> str:
    """A traceback with only the frames in `own_files`."""
    details = traceback.TracebackException.from_exception(error, lookup_lines=False)
    frames = [frame for frame in details.stack if frame.filename.rpartition("/")[2] in own_files]
    lines = []
    for place, repeats in groupby(frames, key=_place):
        count = len(list(repeats))
        lines.append(place if count == 1 else f"{place}\n    … {count:,} times in a row")
    if len(lines) > _MOST_FRAMES:
        lines[2 : 3 - _MOST_FRAMES] = ["…"]
    summary = "".join(details.format_exception_only()).rstrip()
    summary = re.sub(r'^ *File "(?:.*/)?(.*)", line', r"\1, line", summary)
    if isinstance(error, ModuleNotFoundError):  # Pyodide adds advice on installers that this page lacks
        summary = f"ModuleNotFoundError: No module named {error.name!r}"
    return "\n".join([*lines, summary[:_LONGEST_MESSAGE]])


def _place(frame: traceback.FrameSummary) -> str:
    inside = "" if frame.name == "<module>" else f", in {frame.name}"
    return f"{frame.filename.rpartition('/')[2]}, line {frame.lineno}{inside}\n    {frame.line}"


def advice(error: BaseException) -> str:
    text = str(error)
    if isinstance(error, ModuleNotFoundError):
        return (
            f"`{error.name}` is not part of this page's Python, and cannot be installed from a cell. You can "
            "import numpy, matplotlib.pyplot, nn_core and the standard library."
        )
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("!", "%")):
        return "Lines that start with ! or % are for Jupyter. Remove this one."
    if isinstance(error, IndentationError):
        return (
            "Lines in a `def`, `for` or `if` go four spaces further in, and all of them by the same amount."
        )
    if isinstance(error, RecursionError):
        return "A function keeps calling itself. Does it have a case in which it returns without doing so?"
    if isinstance(error, MemoryError) or "array is too big" in text:
        return "That needs more memory than this page has. Is a list or an array growing without end?"
    return next((words for pattern, words in _BY_MESSAGE.items() if re.search(pattern, text)), "")
