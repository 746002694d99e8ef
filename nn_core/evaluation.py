"""Scoring a network on the same rows again and again, as its weights change."""

import numpy as np
from numpy.typing import ArrayLike

from nn_core import losses
from nn_core.network import Network
from nn_core.passes import Forward
from nn_core.steps import Array

_VALUES_AT_ONCE = 2**21


class Evaluator:
    """Gives what `Network.predict` and `Network.loss` give, without setting up the pass each time."""

    def __init__(self, network: Network, X: ArrayLike, y: ArrayLike) -> None:
        self.network = network
        self.inputs, self.targets = network.examples(X, y)
        self._forward = None
        if self.inputs.shape[-2] * sum(network.sizes) <= _VALUES_AT_ONCE:  # else too large to keep
            self._forward = Forward(network, self.inputs.shape[-2])
            self._forward.load(self.inputs)

    def predict(self) -> Array:
        if self._forward is None:
            return self.network.predict(self.inputs)
        with np.errstate(over="ignore"):
            return self._forward.predict()

    def loss(self) -> Array:
        return losses.loss(self.network.output, self.predict(), self.targets)
