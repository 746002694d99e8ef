"""Arithmetic that is planned once and then repeated.

A small network spends its time calling numpy, not adding and multiplying. So we make every array once,
write down the calls that fill them as a list of steps, and run that list for each batch.

>>> x, doubled = np.array([1.0, 2.0]), np.empty(2)
>>> plan = [step(np.multiply, x, 2, out=doubled)]
>>> run(plan)
>>> doubled
array([2., 4.])
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import starmap
from operator import call
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Step: TypeAlias = tuple[Any, ...]  # a function, then its arguments
Steps: TypeAlias = Iterator[Step]

_SMALL_PRODUCT = 64  # up to this many results, `dot` is quicker to call than `matmul`
_exhaust = deque[object](maxlen=0).extend


def step(operation: np.ufunc, *operands: Array | float, out: Array) -> Step:
    """Plan `out = operation(*operands)`, element by element."""
    result = _in_memory_order(out)
    # numpy need not check an input for overlap with the result if it is the very same object.
    inputs = [result if operand is out else _in_memory_order(operand) for operand in operands]
    if operation is np.maximum:  # the one that insists on the slower keyword
        return (partial(operation, out=result), *inputs)
    return (operation, *inputs, result)


def _in_memory_order(operand: Array | float) -> Array:
    """Stacked runs are stored unit by unit, and numpy is quickest when it sees them in that order."""
    array = np.asarray(operand, dtype=float)
    return array.swapaxes(0, 1) if array.ndim == 3 else array


def product(left: Array, right: Array, out: Array) -> Step:
    """Plan `out = left @ right`."""
    if out.ndim == 2 and out.size <= _SMALL_PRODUCT:
        return (left.dot, right, out)
    return (np.matmul, left, right, out)


def run(plan: Iterable[Step]) -> None:
    """`for function, *arguments in plan: function(*arguments)`, but with the loop in C."""
    _exhaust(starmap(call, plan))
