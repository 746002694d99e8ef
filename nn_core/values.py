"""Where a pass through a network keeps its numbers."""

from collections.abc import Sequence
from copy import copy
from itertools import accumulate
from typing import Self

import numpy as np

from nn_core.steps import Numbers, Plan, Planned


class Values:
    """A number for each unit of each layer and each row. `values[0]` is the input layer, as (units, rows).

    The layers share one block of memory, each followed by its row of ones, so that one numpy call can
    work on several. Above them are the targets, so that one call loads a batch.
    """

    def __init__(self, sizes: Sequence[int], runs: tuple[int, ...], rows: int) -> None:
        self._starts = list(accumulate((size + 1 for size in sizes), initial=sizes[-1]))
        self._block = np.ones((self._starts[-1], *runs, rows)).swapaxes(0, -2)
        self._plan: Plan | None = None

    def __getitem__(self, layer: int) -> Numbers:
        return self.span(layer, layer)

    def __setitem__(self, layer: int, values: Numbers) -> None:
        self[layer][...] = values

    def with_ones(self, layer: int) -> Numbers:
        return self._units(self._starts[layer], self._starts[layer + 1])

    def span(self, first: int, last: int) -> Numbers:
        return self._units(self._starts[first], self._starts[last + 1] - 1)

    @property
    def targets(self) -> Numbers:
        return self._units(0, self._starts[0])

    @property
    def targets_and_inputs(self) -> Numbers:
        return self._units(0, self._starts[1] - 1)

    def blank(self) -> Self:
        """Room for another number for each unit and row."""
        other = copy(self)
        other._block = np.ones_like(self._block)
        return other

    def planned(self, plan: Plan) -> Self:
        """The same numbers as stand-ins, so that what is done to them goes into a plan."""
        other = copy(self)
        other._plan = plan
        return other

    def _units(self, start: int, stop: int) -> Numbers:
        view = self._block[..., start:stop, :]
        return view if self._plan is None else Planned(view, self._plan)
