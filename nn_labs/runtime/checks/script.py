"""Runs an author's Python check. It passes by reaching its end, and a failed `assert` is its feedback."""

import builtins
import keyword
import traceback
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nn_labs.runtime.cells import errors, output
from nn_labs.runtime.cells.environment import student_environment
from nn_labs.runtime.cells.notebook import Notebook
from nn_labs.runtime.checks.verdict import Verdict

TOOLS = ("np", "award", "close", "array_of")
"""What every check is given, beside what comes from its block."""

BUILT_IN = frozenset(vars(builtins)) - {*keyword.kwlist, "__debug__"}
"""A student's variable called `sum` or `abs` must not change what those mean in a check."""

_FILENAME = "<check>"


@lru_cache(maxsize=512)
def compiled(code: str) -> CodeType:
    return compile(code, _FILENAME, "exec", optimize=0)


def run_check(code: str, given: dict[str, Any], notebook: Notebook) -> Verdict:
    earned = 0.0

    def award(share: float) -> None:
        """Grant this share of the marks in all, from 0 to 1, even if a later `assert` fails."""
        nonlocal earned
        earned = max(earned, min(float(share), 0.99))

    def array_of(name: str, shape: tuple[int, ...] | None = None, why: str = "") -> Any:
        """The student's variable as an array of numbers, or feedback on why it is not one of that shape."""
        assert name in notebook.variables, _missing(name, notebook)
        return _as_array(name, notebook.variables[name], shape, why)

    # A copy, so that a check's own names never reach the student's cells.
    theirs = {name: value for name, value in notebook.variables.items() if name not in BUILT_IN}
    names = (
        theirs
        | {"__builtins__": builtins, "np": np, "award": award, "close": close, "array_of": array_of}
        | given
    )
    try:
        with output.capture(lambda item: None), student_environment():
            exec(compiled(code), names)
    except (Exception, SystemExit) as error:
        return Verdict.of(earned, _feedback(error, notebook))
    return Verdict.of(1)


def close(value: Any, expected: ArrayLike, tolerance: float = 1e-6) -> bool:
    """Whether `value` has the shape of `expected`, and its numbers to within `tolerance`."""
    try:
        # As plain arrays of numbers, so that the value has no say in how it is compared.
        given, wanted = np.array(value), np.array(expected)
        return (
            given.shape == wanted.shape
            and given.dtype.kind in "biufc"
            and np.allclose(given, wanted, rtol=1e-9, atol=tolerance)
        )
    except (TypeError, ValueError):
        return False


def _as_array(name: str, value: Any, shape: tuple[int, ...] | None, why: str) -> Any:
    assert value is not ... and value is not None, (
        f"`{name}` has no value yet. Put your code in place of the `...`."
    )
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        raise AssertionError(
            f"`{name}` should be an array of numbers, but it is a {type(value).__name__}."
        ) from None
    assert shape in (None, array.shape), (
        f"`{name}` has shape {array.shape}, but it should be {shape}. {why}".strip()
    )
    return array


def _missing(name: str, notebook: Notebook) -> str:
    if cell := notebook.where_made(name):
        return f"`{name}` is made in {cell.title}, which has to run without an error first."
    return f"There is no `{name}` yet. Check its spelling and capitals in your code."


def _feedback(error: BaseException, notebook: Notebook) -> str:
    files = {frame.filename.rpartition("/")[2] for frame in traceback.extract_tb(error.__traceback__)}
    if files & set(notebook.own_files()):
        problem = errors.describe(error, notebook.own_files())
        return f"Your code raised an error when the check tried it. {notebook.advice(error)}\n```\n{problem}\n```"
    if isinstance(error, AssertionError):
        return str(error)
    if isinstance(error, NameError):
        return _missing(error.name or "", notebook)
    advice = errors.advice(error) or "Is each value of the kind and shape that the task asks for?"
    return f"The check could not use your answer. {advice}\n```\n{errors.describe(error, ())}\n```"
