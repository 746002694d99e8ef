"""The forward and the backward pass.

Forward, each layer weighs the outputs of the layer before:    z = Wᵀ a_before,    a = f(z)
Backward, each layer passes blame to the layer before:         δ = f′(z) · (W δ_after)
and a weight's gradient is its input times that blame:         dL/dW = a_before δᵀ

Layer 0 is the inputs. Values are (units, rows): one column for each example. A bias is the weight of one more
input that is always 1. Any array may have a leading axis of runs, to serve many networks at once.

Each pass is written down once, as a plan, and `run(plan)` then works it out with whatever the inputs and
weights are at the time. `steps.py` shows how.
"""

from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from nn_core.steps import Array, Plan, run
from nn_core.values import Layered, Values

if TYPE_CHECKING:
    from nn_core.network import Network


class Forward:
    """Takes a fixed number of rows through a network."""

    def __init__(self, network: "Network", rows: int, from_sums_of: int = 0) -> None:
        """To do only the rest of a pass, name the layer whose sums you will fill in yourself."""
        self.network, self.rows = network, rows
        self.last = len(network.sizes) - 1
        self.plan: Plan = []
        self.W = Layered(network.matrices(), self.plan, first=1)  # with the biases as the last row
        self.f = dict(enumerate(network.activations(), start=1))
        self.z = self.new_values()
        self.a = self.new_values()
        self.forward(from_sums_of)

    def forward(self, from_sums_of: int) -> None:
        W, f, z, a = self.W, self.f, self.z, self.a
        for layer in range(max(1, from_sums_of), self.last + 1):
            if layer != from_sums_of:
                z[layer] = W[layer].mT @ a.with_ones(layer - 1)
            a[layer] = f[layer].apply(z[layer])

    def new_values(self) -> Values:
        return Values(self.network.sizes, self.network.runs, self.rows, self.plan)

    def load(self, inputs: Array) -> None:
        """Set the inputs, given as (rows, inputs)."""
        self.a[0].array[...] = inputs.mT

    def predict(self) -> Array:
        """The outputs as (rows, outputs). The next call overwrites them."""
        run(self.plan)
        return self.a[self.last].array.mT


class Backward(Forward):
    """Goes forward and then back, and leaves in `gradient` the sum of every row's dL/dW."""

    def __init__(self, network: "Network", rows: int) -> None:
        super().__init__(network, rows)
        self.gradient = network.with_parameters(np.zeros_like(network.parameters))
        self.backward()

    def backward(self) -> None:
        a, y, slope = self.a, self.a.targets, self.slopes()
        weights = Layered(self.network.weights, self.plan, first=1)  # no blame goes back through a bias
        gradient = Layered(self.gradient.matrices(), self.plan, first=1)  # dL/dW
        error = self.new_values()  # dL/da
        delta = self.new_values()  # dL/dz

        error[self.last] = a[self.last] - y  # the slope of L = ½ (ŷ − y)²
        for layer in range(self.last, 0, -1):
            delta[layer] = slope[layer] * error[layer]  # back through f
            gradient[layer] = a.with_ones(layer - 1) @ delta[layer].mT
            if layer > 1:
                error[layer - 1] = weights[layer] @ delta[layer]  # back through the weights

    def slopes(self) -> Values:
        """f′(z) for every neuron, in one go for neighbouring layers with the same activation."""
        slope = self.new_values()
        for f, neighbours in groupby(self.f, key=self.f.__getitem__):
            layers = list(neighbours)
            span = layers[0], layers[-1]
            slope.span(*span)[...] = f.slope(self.z.span(*span), self.a.span(*span))
        return slope
