"""The forward and the backward pass.

Forward, each layer weighs the outputs of the layer before:    z = Wᵀ a_before,    a = f(z)
Backward, each layer passes blame to the layer before:         δ = f′(z) · (W δ_after)
and a weight's gradient is its input times that blame:         dL/dW = a_before δᵀ

Layer 0 is the inputs. Values are (units, rows): one column for each example. A bias is the weight of one more
input that is always 1. Any array may have a leading axis of runs, to serve many networks at once.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from nn_core.steps import Numbers
from nn_core.values import Values

if TYPE_CHECKING:
    from nn_core.network import Network


def forward(network: "Network", z: Values, a: Values, from_sums_of: int = 0) -> None:
    """Fill in each neuron's sum z and output a: from the inputs a[0], or else from one layer's sums."""
    for layer, (W, f) in enumerate(network.layers(), start=1):
        if layer > from_sums_of:
            z[layer] = W.mT @ a.with_ones(layer - 1)
        if layer >= from_sums_of:
            a[layer] = f.apply(z[layer])


def backward(network: "Network", z: Values, a: Values, gradients: Sequence[Numbers]) -> None:
    """After `forward`, fill in dL/dW for each layer's matrix, summed over the rows."""
    weights, last = network.weights, len(network.weights)
    slope = slopes(network, z, a)  # da/dz
    error = a.blank()  # dL/da
    delta = a.blank()  # dL/dz

    error[last] = a[last] - a.targets  # since L = ½ (ŷ − y)²
    for layer in range(last, 0, -1):
        before = layer - 1  # weights[before] join that layer to this one
        delta[layer] = slope[layer] * error[layer]  # back through f
        gradients[before][...] = a.with_ones(before) @ delta[layer].mT
        if before > 0:
            error[before] = weights[before] @ delta[layer]  # back through the weights


def slopes(network: "Network", z: Values, a: Values) -> Values:
    """f′(z) for every neuron, in one go for neighbouring layers with the same f."""
    slope, first = a.blank(), 1
    for f, neighbours in groupby(f for _, f in network.layers()):
        last = first + len(list(neighbours)) - 1
        slope.span(first, last)[...] = f.slope(z.span(first, last), a.span(first, last))
        first = last + 1
    return slope
