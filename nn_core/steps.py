"""Arithmetic that is planned once and then repeated. You need not read this file to follow the others.

A small network spends its time in Python and in making arrays, not in adding and multiplying. So we run each
formula just once, on stand-ins that write down the numpy calls instead of making them. That list of calls, the
plan, is then repeated for every batch. The formulas are ordinary numpy, and work on real arrays too.

>>> numbers, results, plan = np.array([1.0, 2.0]), np.zeros(2), []
>>> x, y = Planned(numbers, plan), Planned(results, plan)
>>> y[...] = 2 * x + 1
>>> [function.__name__ for function, *arguments in plan]
['multiply', 'add']
>>> run(plan)
>>> results
array([3., 5.])
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from itertools import starmap
from operator import call, setitem
from types import EllipsisType
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = Any  # an array, a single number, or a stand-in for either
Step: TypeAlias = tuple[Any, ...]  # a function, then its arguments
Plan: TypeAlias = list[Step]

_SMALL_PRODUCT = 64  # up to this many results, `dot` is quicker to call than `matmul`
_exhaust = deque[object](maxlen=0).extend


def run(plan: Iterable[Step]) -> None:
    """`for function, *arguments in plan: function(*arguments)`, but with the loop in C."""
    _exhaust(starmap(call, plan))


class _StandIn(NDArrayOperatorsMixin):
    def __array_ufunc__(self, operation: np.ufunc, method: str, *operands: Numbers) -> "_Formula":
        return _Formula(operation, *operands)


class Planned(_StandIn):
    """Stands in for an array. Assigning a formula to it adds that formula's steps to the plan."""

    def __init__(self, array: Array, plan: Plan) -> None:
        self.array, self.shape, self._plan = array, array.shape, plan

    @property
    def mT(self) -> "Planned":
        return Planned(self.array.mT, self._plan)

    def __setitem__(self, everywhere: EllipsisType, value: Numbers) -> None:
        if isinstance(value, _Formula):
            self._plan += value.steps(self.array)
        else:
            self._plan.append((setitem, self.array, ..., _array_of(value)))


class _Formula(_StandIn):
    """An operation that is yet to be worked out. Its operands may be formulas themselves."""

    def __init__(self, operation: Callable[..., object], *operands: Numbers) -> None:
        self.operation, self.operands = operation, operands

    def steps(self, out: Array) -> Iterator[Step]:
        # One part of the working can be done in `out` itself, unless what is there is still needed.
        spare = [] if self.operation is np.matmul or self._reads(out) else [out]
        arrays = []
        for operand in self.operands:
            if isinstance(operand, _Formula):
                arrays.append(spare.pop() if spare else np.empty_like(out))
                yield from operand.steps(arrays[-1])
            else:
                arrays.append(_array_of(operand))
        yield _quickest_call(self.operation, arrays, out)

    def _reads(self, array: Array) -> bool:
        return any(
            operand._reads(array) if isinstance(operand, _Formula) else _array_of(operand) is array
            for operand in self.operands
        )


def in_one_step(function: Callable[[Array], Array]) -> Callable[[Numbers], Numbers]:
    """For a function that a stand-in cannot follow, because it does not work element by element."""

    def fill(values: Array, out: Array) -> None:
        out[...] = function(values)

    return wraps(function)(lambda x: _Formula(fill, x) if isinstance(x, _StandIn) else function(x))


def _array_of(value: Numbers) -> Array:
    return value.array if isinstance(value, Planned) else np.asarray(value, dtype=float)


def _quickest_call(operation: Callable[..., object], operands: list[Array], out: Array) -> Step:
    if operation is np.matmul and out.ndim == 2 and out.size <= _SMALL_PRODUCT:
        return (operands[0].dot, operands[1], out)
    if operation is np.matmul or not isinstance(operation, np.ufunc):
        return (operation, *operands, out)
    result = _in_memory_order(out)
    # numpy need not check an input for overlap with the result if it is the very same object.
    inputs = [result if operand is out else _in_memory_order(operand) for operand in operands]
    if operation is np.maximum:  # the one that insists on the slower keyword
        return (partial(operation, out=result), *inputs)
    return (operation, *inputs, result)


def _in_memory_order(array: Array) -> Array:
    """Stacked runs are stored unit by unit, and numpy is quickest when it sees them in that order."""
    return array.swapaxes(0, 1) if array.ndim == 3 else array
