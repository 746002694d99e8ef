"""The forward and the backward pass.

Forward, each layer weighs the outputs of the layer before:    z = Wᵀ a_before,    a = f(z)
Backward, each layer passes blame to the layer before:         δ = f′(z) · (W δ_after)
and a weight's gradient is its input times that blame:         dL/dW = a_before δᵀ

Values are (units, rows): one column for each example. A bias is the weight of one more input that is
always 1. Any array may have a leading axis of runs, and then the same steps serve many networks at once.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from nn_core.steps import Array, Steps, product, run, step

if TYPE_CHECKING:
    from nn_core.network import Network


class Values:
    """A number for each unit of each layer and each row. `values[0]` is the input layer.

    The layers share one block of memory, each followed by its row of ones, so that one numpy call can
    work on several. Above them are the targets, so that one call loads a batch.
    """

    def __init__(self, sizes: Sequence[int], runs: tuple[int, ...], rows: int) -> None:
        self._starts = list(accumulate((size + 1 for size in sizes), initial=sizes[-1]))
        self._block = np.ones((self._starts[-1], *runs, rows)).swapaxes(0, -2)
        self.targets = self._block[..., : sizes[-1], :]
        self.targets_and_inputs = self._block[..., : sizes[-1] + sizes[0], :]
        self._layers = [self.span(layer, layer) for layer in range(len(sizes))]

    def __getitem__(self, layer: int) -> Array:
        return self._layers[layer]

    def span(self, first: int, last: int) -> Array:
        return self._block[..., self._starts[first] : self._starts[last + 1] - 1, :]

    def with_ones(self, layer: int) -> Array:
        return self._block[..., self._starts[layer] : self._starts[layer + 1], :]


class Forward:
    """Takes a fixed number of rows through a network, with whatever weights it has at the time."""

    def __init__(self, network: "Network", rows: int) -> None:
        self.network = network
        self.last = len(network.sizes) - 1
        self.z = Values(network.sizes, network.runs, rows)
        self.a = Values(network.sizes, network.runs, rows)
        self.plan = list(self.forward())

    def forward(self, from_sums_of: int = 0) -> Steps:
        """The whole pass, or the rest of it if one layer's sums are already filled in."""
        z, a = self.z, self.a
        for layer, (weights, activation) in enumerate(self.network.layers(), start=1):
            if layer > from_sums_of:
                yield product(weights.mT, a.with_ones(layer - 1), out=z[layer])
            if layer >= from_sums_of:
                yield from activation.apply(z[layer], a[layer])

    def load(self, inputs: Array) -> None:
        """Set the inputs, given as (rows, inputs)."""
        self.a[0][...] = inputs.mT

    def predict(self) -> Array:
        """The outputs as (rows, outputs). The next call overwrites them."""
        run(self.plan)
        return self.a[self.last].mT


class Backward(Forward):
    """Goes forward and then back, and leaves in `gradient` the sum of every row's dL/dW."""

    def __init__(self, network: "Network", rows: int) -> None:
        super().__init__(network, rows)
        self.slope = Values(network.sizes, network.runs, rows)  # da/dz
        self.error = Values(network.sizes, network.runs, rows)  # dL/da
        self.delta = Values(network.sizes, network.runs, rows)  # dL/dz
        self.gradient = network.with_parameters(np.zeros_like(network.parameters))
        self.plan += [*self.slopes(), *self.backward()]

    def slopes(self) -> Steps:
        """f′(z) for every neuron, in one go for neighbouring layers with the same activation."""
        activations = [activation for _, activation in self.network.layers()]
        for activation, group in groupby(range(1, self.last + 1), key=lambda layer: activations[layer - 1]):
            layers = list(group)
            z, a, slope = (values.span(layers[0], layers[-1]) for values in (self.z, self.a, self.slope))
            yield from activation.slope(z, a, slope)

    def backward(self) -> Steps:
        a, slope, error, delta = self.a, self.slope, self.error, self.delta
        weights, gradients = self.network.weights, self.gradient.matrices()

        yield step(np.subtract, a[self.last], a.targets, out=error[self.last])  # dL/dŷ = ŷ − y
        for before, layer in reversed(list(pairwise(range(self.last + 1)))):
            yield step(np.multiply, slope[layer], error[layer], out=delta[layer])  # back through f
            yield product(a.with_ones(before), delta[layer].mT, out=gradients[before])  # dL/dW
            if before > 0:
                yield product(weights[before], delta[layer], out=error[before])  # back through W
