"""Where a pass through a network keeps its numbers."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from nn_core.steps import Array, Numbers, Plan, Planned


class Layered:
    """An array for each layer, as stand-ins: `values[layer] = formula` adds to the plan."""

    def __init__(self, arrays: Sequence[Array], plan: Plan, first: int = 0) -> None:
        self._layers = {layer: Planned(array, plan) for layer, array in enumerate(arrays, start=first)}

    def __getitem__(self, layer: int) -> Planned:
        return self._layers[layer]

    def __setitem__(self, layer: int, formula: Numbers) -> None:
        self[layer][...] = formula


class Values(Layered):
    """A number for each unit of each layer and each row. `values[0]` is the input layer.

    The layers share one block of memory, each followed by its row of ones, so that one numpy call can
    work on several. Above them are the targets, so that one call loads a batch.
    """

    def __init__(self, sizes: Sequence[int], runs: tuple[int, ...], rows: int, plan: Plan) -> None:
        self._plan = plan
        self._starts = list(accumulate((size + 1 for size in sizes), initial=sizes[-1]))
        self._block = np.ones((self._starts[-1], *runs, rows)).swapaxes(0, -2)
        self.targets = self._block[..., : sizes[-1], :]
        self.targets_and_inputs = self._block[..., : sizes[-1] + sizes[0], :]
        super().__init__([self.span(layer, layer).array for layer in range(len(sizes))], plan)

    def span(self, first: int, last: int) -> Planned:
        return Planned(self._block[..., self._starts[first] : self._starts[last + 1] - 1, :], self._plan)

    def with_ones(self, layer: int) -> Planned:
        return Planned(self._block[..., self._starts[layer] : self._starts[layer + 1], :], self._plan)
