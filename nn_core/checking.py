"""The gradient check: a formula for the gradient is right if it agrees with nudging the weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nn_core.network import Network
from nn_core.numerical import NUDGE
from nn_core.training import gradient

TOLERANCE = 1e-5
_FLAT = 1e-5  # slopes below this are mostly rounding error, so they are not compared with their own size


@dataclass(frozen=True)
class GradientCheck:
    """True if the two gradients agree. Printed, it names the place where they differ most."""

    error: float
    """The largest difference, as a share of the largest slope."""
    worst: str

    def __bool__(self) -> bool:
        return self.error < TOLERANCE

    def __repr__(self) -> str:
        if self:
            return f"The gradients agree: the relative error is {self.error:.0e}."
        return f"The gradients differ: the relative error is {self.error:.2g}. {self.worst}"


def check_gradient(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    weights: Sequence[ArrayLike] | None = None,
    biases: Sequence[ArrayLike] | None = None,
    nudge: float = NUDGE,
) -> GradientCheck:
    """Compare slopes of `network.loss(X, y)` with numerical ones.

    `weights` and `biases` are your slopes, an array for each layer. Any that you leave out come from this
    library's backpropagation. A ReLU whose sum is within a nudge of 0 has no one slope, and may disagree.

    >>> net = Network([1, 1], output="linear")
    >>> net.weights, net.biases = [[[2]]], [[0]]
    >>> check_gradient(net, [[3]], [5], weights=[[[-3]]])
    The gradients differ: the relative error is 2. weights[0][0, 0] has slope 3 by nudging, not -3.
    """
    measured, claimed = gradient(network, X, y, "numerical", nudge), gradient(network, X, y)
    if weights is not None:
        claimed.weights = weights
    if biases is not None:
        claimed.biases = biases

    differences = np.abs(measured.parameters - claimed.parameters)
    worst = int(differences.argmax())
    return GradientCheck(
        float(differences[worst] / max(np.abs(measured.parameters).max(), _FLAT)),
        f"{_name_of(worst, network)} has slope {measured.parameters[worst]:.6g} by nudging, "
        f"not {claimed.parameters[worst]:.6g}.",
    )


def _name_of(index: int, network: Network) -> str:
    """What `network.parameters[index]` is otherwise called, such as "weights[0][1, 2]"."""
    marked = network.with_parameters(np.asarray(np.arange(network.parameters.size) == index, dtype=float))
    return next(
        f"{kind}[{layer}]{np.argwhere(array)[0].tolist()}"
        for kind, arrays in (("weights", marked.weights), ("biases", marked.biases))
        for layer, array in enumerate(arrays)
        if array.any()
    )
